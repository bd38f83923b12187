//! Storage for a section that costs nothing while the section is uniform.

use crate::band::BANDS;

/// One `T` for each band of a section.
#[derive(Clone, Debug)]
pub(crate) enum Grid<T> {
    Uniform(T),
    Varied(Box<[T; BANDS]>),
}

impl<T: Copy> Grid<T> {
    #[inline(always)]
    pub fn get(&self, band: usize) -> &T {
        match self {
            Self::Uniform(value) => value,
            Self::Varied(bands) => &bands[band % BANDS],
        }
    }

    #[inline(always)]
    pub fn get_mut(&mut self, band: usize) -> &mut T {
        if let Self::Uniform(_) = self {
            self.vary();
        }
        match self {
            Self::Uniform(value) => value,
            Self::Varied(bands) => &mut bands[band % BANDS],
        }
    }

    #[cold]
    fn vary(&mut self) {
        *self = Self::Varied(Box::new([*self.get(0); BANDS]));
    }
}

impl<T: Copy + PartialEq> Grid<T> {
    /// Whether every band is known to hold `value`, without looking at them.
    #[inline(always)]
    pub fn is_plain(&self, value: &T) -> bool {
        matches!(self, Self::Uniform(uniform) if uniform == value)
    }
}

impl<T: Copy + PartialEq> PartialEq for Grid<T> {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Uniform(ours), Self::Uniform(theirs)) => ours == theirs,
            _ => (0..BANDS).all(|band| self.get(band) == other.get(band)),
        }
    }
}

impl<T: Copy + Eq> Eq for Grid<T> {}
