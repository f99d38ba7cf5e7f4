//! From a camera and a sun to the frame's list of maps.

use glam::Vec3;

use crate::blob::keep_most_prominent;
use crate::close_ups::CloseUps;
use crate::cuts::Framing;
use crate::facing::Mirroring;
use crate::grid::Basis;
use crate::sun_maps::SunMaps;
use crate::{Blob, Camera, Features, Lens, Map, Role, SettingError, Shot, Sun, lamp};

/// One frame's maps, and all that shaders need to read them.
#[derive(Clone, Debug)]
pub struct Plan {
    pub(crate) camera: Camera,
    pub(crate) sun: Sun,
    pub(crate) maps: Vec<Map>,
    pub(crate) blobs: Vec<Blob>,
    /// The centre and radius of the ball that the sun's maps shade.
    pub(crate) shadowed: (Vec3, f32),
    caster_mirror: f32,
    missing_blob_count: usize,
    features: Features,
    error: Option<SettingError>,
}

impl Default for Plan {
    /// No shadows, under an overhead sun.
    fn default() -> Self {
        let lens = Lens::Orthographic { height: 1.0 };
        Self {
            camera: Camera::looking_at(Vec3::Z, Vec3::ZERO, lens, 1.0),
            sun: Sun::new(Vec3::Y),
            maps: Vec::new(),
            blobs: Vec::new(),
            shadowed: (Vec3::ZERO, 1.0),
            caster_mirror: 1.0,
            missing_blob_count: 0,
            features: Features::empty(),
            error: None,
        }
    }
}

impl Plan {
    /// The maps in the order that the lookup tries them: the sun's and the characters', finest first.
    /// [`Outside`](Role::Outside) maps follow, then the characters' under lamps, and then the lamps'
    /// own. At night there are only the last two kinds.
    pub fn maps(&self) -> &[Map] {
        &self.maps
    }

    /// The sun that it was made for.
    pub fn sun(&self) -> &Sun {
        &self.sun
    }

    /// Its shot's [`features`](Shot::features), and [`Features::HALF_CLEAR`], since a shot doesn't
    /// say whether anything is.
    pub fn features(&self) -> Features {
        self.features | Features::HALF_CLEAR
    }

    /// The blobs that are drawn.
    pub fn blobs(&self) -> &[Blob] {
        &self.blobs
    }

    /// How many blobs are in view but not drawn, because there are over
    /// [`MAX_BLOBS`](crate::MAX_BLOBS).
    pub fn missing_blob_count(&self) -> usize {
        self.missing_blob_count
    }

    /// The centre and radius of a ball outside which the sun's maps shade nothing. Maps that
    /// follow the view may end short of it: [`texel_size_at`](Self::texel_size_at) tells where.
    pub fn shadowed_ball(&self) -> ([f32; 3], f32) {
        (self.shadowed.0.into(), self.shadowed.1)
    }

    /// The view depth at which each of the sun's maps ends. At night, where they would.
    pub fn cascade_ends(&self) -> impl Iterator<Item = f32> + use<> {
        let mut ends = crate::sun_maps::cascade_ends(&self.sun.shadow, self.shadowed.1);
        let mut count = self.sun.shadow.cascades as usize;
        for map in &self.maps {
            if let Role::Sun { cascade } = map.role {
                count = cascade as usize + 1;
                ends[count] = map.view_depth_end;
            }
        }
        ends.into_iter().skip(1).take(count)
    }

    /// 1 while billboards' casters show the sun their fronts, and −1 while they show their backs.
    /// In between they cast both ways. The way that its sign names is whole, and the other is
    /// narrowed to one less its size.
    pub fn caster_mirror(&self) -> f32 {
        self.caster_mirror
    }

    /// Whether every caster that turns to a map's light may have a second card there. One with
    /// `directions`, or on a fixed card, may have one in any map.
    #[doc(hidden)]
    pub fn has_second_cards(&self, map: &Map) -> bool {
        self.caster_mirror.abs() < 1.0 || map.lamp_position().is_some()
    }

    /// The texel size of the first map that fully covers `point`, if any does.
    pub fn texel_size_at(&self, point: impl Into<[f32; 3]>) -> Option<f32> {
        let point = Vec3::from(point.into());
        let covers = |map: &&Map| map.blend_band == 0.0 || map.weight >= 1.0 && map.covers(point);
        self.serving_maps().find(covers).map(Map::texel_size)
    }

    /// The maps that the lookup tries in turn.
    pub(crate) fn serving_maps(&self) -> impl Iterator<Item = &Map> {
        self.maps.iter().take_while(|map| {
            !matches!(map.role, Role::Outside { .. }) && map.role.lamp().is_none()
        })
    }

    /// What was wrong with the shot. A bad camera or sun leaves the frame without shadows; a bad
    /// character is left to the sun's map, and a bad lamp casts nothing.
    pub fn error(&self) -> Option<&SettingError> {
        self.error.as_ref()
    }
}

/// Plans shadows from frame to frame, keeping them steady. Use one for each camera.
#[derive(Clone, Debug, Default)]
pub struct Planner {
    /// The axes that all maps start from.
    upright: Option<Basis>,
    sun_maps: SunMaps,
    close_ups: CloseUps,
    framing: Option<Framing>,
    mirroring: Mirroring,
    /// The plan's, before they were landed.
    drawn_blobs: Vec<Blob>,
    plan: Plan,
}

impl Planner {
    /// Plans the next frame. It allocates nothing once warm, and never fails: see [`Plan::error`].
    pub fn plan(&mut self, shot: Shot) -> &Plan {
        let framing = Framing::of(&shot);
        if self.framing.is_some_and(|before| before.is_cut_to(&framing)) {
            self.cut();
        }
        self.framing = Some(framing);
        let plan = &mut self.plan;
        plan.maps.clear();
        plan.blobs.clear();
        self.drawn_blobs.clear();
        plan.error = shot.camera.validate().err();
        if plan.error.is_none() {
            plan.camera = *shot.camera;
            plan.error = shot.sun.validate().err();
        }
        if plan.error.is_some() {
            return &self.plan;
        }
        plan.error = shot.characters.iter().find_map(|character| character.validate().err());
        plan.error = plan.error.take().or(shot.lamps.iter().find_map(|lamp| lamp.validate().err()));
        (plan.sun, plan.features) = (*shot.sun, shot.features());
        plan.caster_mirror =
            self.mirroring.advance(shot.camera, shot.sun.facing(), shot.delta_seconds);

        let upright = shot.sun.is_up().then(|| {
            let toward_sun = shot.sun.toward_sun.into();
            let turned = self.upright.map(|before| before.turned_to(toward_sun));
            *self.upright.insert(turned.unwrap_or(Basis::upright(toward_sun)))
        });
        if let Some(upright) = upright {
            plan.shadowed = self.sun_maps.fit(&shot, upright, &mut plan.maps);
        }
        self.close_ups.fit(&shot, upright, &mut plan.maps);
        if shot.maps_lamps {
            lamp::add_maps(shot.lamps, shot.camera, &mut plan.maps);
        }

        self.drawn_blobs.extend(shot.blobs.iter().filter(|blob| blob.is_valid()));
        plan.missing_blob_count = keep_most_prominent(&mut self.drawn_blobs, shot.camera);
        self.land_blobs(|blob| blob.landed_on_boxes(shot.receivers));
        &self.plan
    }

    /// Lands the last plan's blobs again, for a host that has the world's triangles. `land` is
    /// given each blob that is drawn, as the shot had it, and returns it [landed](Blob::landed).
    pub fn land_blobs(&mut self, land: impl FnMut(Blob) -> Blob) {
        self.plan.blobs.clear();
        self.plan.blobs.extend(self.drawn_blobs.iter().copied().map(land));
    }

    /// The plan last made.
    pub fn last_plan(&self) -> &Plan {
        &self.plan
    }

    /// Forgets earlier frames, so that the next shot starts with its maps fitted and faded in.
    /// The planner notices a cut to or from a character itself, unless the two shots are much alike.
    pub fn cut(&mut self) {
        *self = Self::default();
    }
}
