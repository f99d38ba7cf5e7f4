//! A frame's cuts as a hash table, which `walls.wgsl` reads.

use bytemuck::{Pod, Zeroable};
use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};

use super::cutting::Cut;

/// Metres by which the shader's pivot may be off.
const PIVOT_TOLERANCE: f32 = 0.01;
/// Pivots are hashed by the square that they stand in. Round numbers are not on its borders.
const SQUARES_PER_METER: f32 = 4.0;
const SQUARE_OFFSET: f32 = 0.37;
/// Half of what WebGL 2's largest table holds.
const MOST_CUTS: usize = 1 << 19;

/// How walls cut one card's caster under one light. All zeros is an empty entry.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct CutData {
    pivot: Vec3,
    /// Its X and Z, in 32,767ths.
    front: [i16; 2],
    /// On its left, and on its right.
    cuts: [Cut; 2],
}

#[derive(Debug)]
pub(super) struct CutTable {
    /// Each with its hash.
    added: Vec<(u32, CutData)>,
    /// What was added for `entries`.
    held: Vec<(u32, CutData)>,
    entries: Vec<CutData>,
}

impl Default for CutTable {
    fn default() -> Self {
        Self { added: Vec::new(), held: Vec::new(), entries: vec![CutData::zeroed()] }
    }
}

impl CutTable {
    /// Adds it under each square in which the shader may find its pivot.
    pub fn add(&mut self, pivot: Vec3, front: Vec3, cuts: [Cut; 2]) {
        if cuts == [Cut::zeroed(); 2] {
            return;
        }
        let front = (front.xz() * f32::from(i16::MAX)).round().as_i16vec2().into();
        let [first, last] = [-PIVOT_TOLERANCE, PIVOT_TOLERANCE].map(|off| square(pivot.xz() + off));
        for z in first.y..=last.y {
            let entry = |x| (hash(IVec2::new(x, z)), CutData { pivot, front, cuts });
            self.added.extend((first.x..=last.x).map(entry));
        }
    }

    /// Makes a table of what has been added since the last one. Returns whether the two differ.
    pub fn finish(&mut self) -> bool {
        self.added.truncate(MOST_CUTS);
        let has_changed = self.added != self.held;
        std::mem::swap(&mut self.added, &mut self.held);
        self.added.clear();
        if has_changed {
            let len = (2 * self.held.len()).next_power_of_two();
            self.entries.clear();
            self.entries.resize(len, CutData::zeroed());
            for &(hash, entry) in &self.held {
                let mut index = hash as usize % len;
                while self.entries[index].front != [0; 2] {
                    index = (index + 1) % len;
                }
                self.entries[index] = entry;
            }
        }
        has_changed
    }

    pub fn entries(&self) -> &[CutData] {
        &self.entries
    }
}

fn square(level: Vec2) -> IVec2 {
    (level * SQUARES_PER_METER + SQUARE_OFFSET).floor().as_ivec2()
}

fn hash(square: IVec2) -> u32 {
    let [x, z] = square.to_array().map(i32::cast_unsigned);
    let mixed = x.wrapping_mul(0x2c1b_3c6d) ^ z.wrapping_mul(0x297a_2d39);
    mixed ^ mixed >> 15
}
