//! The way from a file's bytes to a sheet, whatever its format.

use std::{
    fmt,
    path::{Path, PathBuf},
};

use image::ImageFormat;
use standee::Frame;

use crate::{
    Error, Sheet,
    animated::AnimatedImage,
    aseprite::Aseprite,
    atlas::{self, AtlasFile},
    error::{Cause, unreadable},
    images::{Images, image_size},
    paths::extension,
};

/// The extensions of the files that [`SheetFile::parse`] reads, in lower case and without a dot.
pub const EXTENSIONS: &[&str] = &[
    "png",
    "apng",
    "jpg",
    "jpeg",
    "gif",
    "webp",
    "ase",
    "aseprite",
    "json",
    "xml",
    "atlas",
    "atlas.txt",
    "pack",
];

/// Whether a file's name says that it is a sheet.
pub fn is_sheet(path: &Path) -> bool {
    EXTENSIONS.contains(&extension(path).as_str())
}

/// Whether a file's name says that it is an atlas, whose images are other files.
pub fn is_atlas(path: &Path) -> bool {
    atlas::parser(&extension(path)).is_some()
}

/// Extensions as a message lists them.
pub fn listed(extensions: &[&str]) -> String {
    format!(".{}", extensions.join(", ."))
}

/// A sheet's file that has been parsed and held to the limits, but whose pixels aren't decoded yet.
///
/// An atlas needs its images first: answer each [`wanted_image`](Self::wanted_image) with
/// [`supply`](Self::supply). Other formats want none.
pub struct SheetFile<'a> {
    path: PathBuf,
    content: Content<'a>,
}

enum Content<'a> {
    Still { bytes: &'a [u8], size: [u32; 2], warning: Option<String> },
    Animated(AnimatedImage<'a>),
    Aseprite(Aseprite<'a>),
    Atlas(Box<AtlasFile>),
}

impl<'a> SheetFile<'a> {
    /// Parses the `bytes` of the file at `path`. The path's extension, in any case, tells the
    /// format, and its folder is where images are looked for. Nothing is read from it.
    ///
    /// # Errors
    ///
    /// If the format is unknown, or the file is damaged or past a limit.
    pub fn parse(path: &Path, bytes: &'a [u8]) -> Result<Self, Error> {
        let extension = extension(path);
        let content = match (extension.as_str(), atlas::parser(&extension)) {
            (_, Some(parse)) => {
                AtlasFile::read(path, bytes, parse).map(Box::new).map(Content::Atlas)
            }
            ("ase" | "aseprite", _) => Aseprite::parse(bytes).map(Content::Aseprite),
            _ if is_sheet(path) => Content::image(bytes),
            // An image may go by any name.
            _ => Content::image(bytes)
                .map_err(|cause| format!("{cause}. A sheet is one of: {}", listed(EXTENSIONS))),
        };
        Ok(Self {
            path: path.to_owned(),
            content: content.map_err(unreadable(path)).map_err(Error)?,
        })
    }

    /// The image to fetch next, or `None` once the file has all that it needs. A multipack asks for
    /// the text of its other packs in the same way.
    ///
    /// The path is the file's folder joined to what the file says, so it may have `..` in it.
    pub fn wanted_image(&self) -> Option<&Path> {
        match &self.content {
            Content::Atlas(atlas) => atlas.wanted(),
            _ => None,
        }
    }

    /// Answers [`wanted_image`](Self::wanted_image) with that file's bytes, or with why they
    /// couldn't be fetched. Atlases often name an image where it was once saved, so after a failure
    /// the next likely place is wanted. With no image wanted, this does nothing.
    ///
    /// # Errors
    ///
    /// If there is no other place to look, or the bytes aren't an image within the limits.
    pub fn supply(&mut self, fetched: Result<Vec<u8>, impl fmt::Display>) -> Result<(), Error> {
        let Content::Atlas(atlas) = &mut self.content else {
            return Ok(());
        };
        let supplied = atlas.supply(fetched.map_err(|error| error.to_string()));
        supplied.map_err(unreadable(&self.path)).map_err(Error)
    }

    /// Whether the file says where its frames are. If not it is a still image, and one frame.
    pub fn lists_frames(&self) -> bool {
        !matches!(self.content, Content::Still { .. })
    }

    /// Whether it is a picture to cut into a grid. Any PNG is, since an animated one is also a still.
    #[doc(hidden)]
    pub fn can_be_cut(&self) -> bool {
        match &self.content {
            Content::Animated(animated) => animated.format == ImageFormat::Png,
            _ => !self.lists_frames(),
        }
    }

    /// Decodes the pixels.
    ///
    /// # Errors
    ///
    /// If an image is still wanted, is damaged, or doesn't suit the frames.
    pub fn into_sheet(self) -> Result<Sheet, Error> {
        self.decode(&mut Images::default())
    }

    /// The size of the sheet's image, and the file that it counts as.
    #[doc(hidden)]
    pub fn image_size(&self) -> Result<(&Path, [u32; 2]), Cause> {
        let size = match &self.content {
            Content::Still { size, .. } => *size,
            Content::Animated(animated) => animated.layout.size(),
            Content::Aseprite(aseprite) => aseprite.layout.size(),
            Content::Atlas(atlas) => {
                return Ok((atlas.shared_file().unwrap_or(&self.path), atlas.image_size()?));
            }
        };
        Ok((&self.path, size))
    }

    /// [`into_sheet`](Self::into_sheet), sharing images and their limit with other sheets.
    #[doc(hidden)]
    pub fn decode(self, images: &mut Images) -> Result<Sheet, Error> {
        let sheet = match self.content {
            Content::Still { bytes, size, warning } => {
                let image = images.decode_file(&self.path, bytes).map_err(Error)?;
                let sheet = Sheet::new(image, vec![Frame::new([0; 2], size)]);
                Ok(Sheet { warnings: Vec::from_iter(warning), ..sheet })
            }
            Content::Animated(animated) => animated.decode(images),
            Content::Aseprite(aseprite) => aseprite.flatten(images),
            Content::Atlas(atlas) => atlas.assemble(images),
        };
        let mut sheet = sheet.map_err(unreadable(&self.path)).map_err(Error)?;
        for warning in &mut sheet.warnings {
            *warning = format!("{}: {warning}", self.path.display());
        }
        Ok(sheet)
    }
}

impl<'a> Content<'a> {
    fn image(bytes: &'a [u8]) -> Result<Self, Cause> {
        let size = image_size(bytes)?;
        let warning = match AnimatedImage::parse(bytes, size) {
            Ok(Some(animated)) => return Ok(Self::Animated(animated)),
            Ok(None) => None,
            Err(cause) if matches!(image::guess_format(bytes), Ok(ImageFormat::Png)) => {
                Some(format!("only its first frame is read: {cause}"))
            }
            Err(cause) => return Err(cause),
        };
        Ok(Self::Still { bytes, size, warning })
    }
}

impl fmt::Debug for SheetFile<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let mut fields = formatter.debug_struct("SheetFile");
        fields.field("path", &self.path).finish_non_exhaustive()
    }
}
