//! A report as the lines that `standee check` prints.

use std::fmt;

use super::{FaultReport, Figures, Report, SunReport};

impl fmt::Display for Figures {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(
            out,
            "{:.3}% wrong ({} falsely lit and {} falsely dark of {})",
            self.wrong_percent, self.falsely_lit, self.falsely_dark, self.clear_pixels
        )
    }
}

impl fmt::Display for Report {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let figures = &self.figures;
        writeln!(out, "{} on {}", self.scene, self.adapter)?;
        writeln!(
            out,
            "Judged: {:.1}% of the pixels ({} excused at edges, {} left out)",
            figures.judged_percent, figures.excused_pixels, figures.left_out_pixels
        )?;
        match self.shadow.shadow_pixels {
            0 => writeln!(out, "No shadow falls in view")?,
            pixels => {
                let found = self.shadow.found_percent;
                writeln!(out, "True shadow found: {found:.1}% of {pixels} pixels")?;
            }
        }
        writeln!(out, "Over {} from a true edge: {figures}", self.edge_width)?;
        writeln!(out, "Sprite pixels darkened by their own card: {}", figures.self_shadowed)?;
        for (place, error, pixels) in [
            ("At edges", figures.edge_error, figures.edge_pixels),
            ("In penumbrae", figures.penumbra_error, figures.penumbra_pixels),
            ("In thin penumbrae", figures.thin_penumbra_error, figures.thin_penumbra_pixels),
        ] {
            if pixels > 0 {
                writeln!(out, "{place}: mean error {error:.3} over {pixels} pixels")?;
            }
        }
        if let count @ 2.. = self.suns.len() {
            let SunReport { azimuth, elevation, figures, .. } = &self.suns[self.worst_sun];
            writeln!(
                out,
                "Worst of {count} suns: azimuth {azimuth:.0}, elevation {elevation:.0}: {figures}"
            )?;
        }
        for object in &self.worst_objects {
            writeln!(out, "  {}: {}", object.name, object.figures)?;
        }
        if let Some(lamps) = &self.lamps {
            let (found, pixels) = (lamps.shadow.found_percent, lamps.shadow.shadow_pixels);
            writeln!(
                out,
                "Lamps' true shadow found: {found:.1}% of {pixels} pixels; {}",
                lamps.figures
            )?;
        }
        self.write_verdict(out)
    }
}

impl Report {
    fn write_verdict(&self, out: &mut fmt::Formatter) -> fmt::Result {
        for FaultReport { fault, cause, .. } in &self.faults {
            writeln!(out, "Fault `{fault}`: {cause}")?;
        }
        for advice in &self.advice {
            writeln!(
                out,
                "Try --set {}: it {}, with {:.1}% found and {:.3}% wrong",
                advice.set.join(" --set "),
                if advice.passes { "passes" } else { "helps" },
                advice.found_percent,
                advice.wrong_percent
            )?;
        }
        if self.has_tried_settings && self.advice.is_empty() {
            writeln!(out, "No setting that was tried helps.")?;
        }
        for note in &self.notes {
            writeln!(out, "Note: {note}")?;
        }
        if let Some(picture) = &self.picture {
            writeln!(out, "Rendered, traced and their differences: {}", picture.display())?;
        }
        let faults: Vec<_> = self.faults.iter().map(|report| report.fault).collect();
        match self.passed {
            true => writeln!(out, "Passed: the threshold is {}%", self.threshold_percent),
            false => writeln!(out, "Failed: {}", faults.join(", ")),
        }
    }
}
