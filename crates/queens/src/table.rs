//! The memory of one colour's table.

use std::ops::{Deref, DerefMut};

/// A cell can be named by its page and 16 bits, which keeps lists of cells small and spares a check of their bounds.
/// It is tiny in unit tests, so that a small board has several pages.
pub(crate) const PAGE: usize = if cfg!(test) { 1 << 6 } else { 1 << 16 };
/// The cells in a cache line. The dense join adds a line at a time, which is slow across two.
const LINE: usize = 16;

/// Cells that start at a cache line. The memory runs on to the end of the last page, and that part is never touched.
#[derive(Default)]
pub(crate) struct Table {
    memory: Vec<u32>,
    start: usize,
    len: usize,
}

impl Table {
    /// Makes it so many cells long, whatever they then hold.
    fn resize(&mut self, len: usize) {
        let needed = len.next_multiple_of(PAGE) + LINE;
        if self.memory.len() < needed {
            self.memory = vec![0; needed];
            self.start = self.memory.as_ptr().align_offset(LINE * size_of::<u32>()) % LINE;
        }
        self.len = len;
    }

    /// Makes it so many zeros.
    pub fn clear(&mut self, len: usize) {
        self.resize(len);
        self.fill(0);
    }

    pub fn copy(&mut self, other: &Self) {
        self.resize(other.len);
        self.copy_from_slice(other);
    }

    #[inline(always)]
    pub fn add(&mut self, other: &Self) {
        for (own, other) in self.iter_mut().zip(other.iter()) {
            *own += other;
        }
    }

    pub fn page(&self, page: usize) -> &[u32; PAGE] {
        &self.memory[self.start..].as_chunks().0[page]
    }

    pub fn page_mut(&mut self, page: usize) -> &mut [u32; PAGE] {
        &mut self.memory[self.start..].as_chunks_mut().0[page]
    }
}

impl Deref for Table {
    type Target = [u32];

    #[inline]
    fn deref(&self) -> &[u32] {
        &self.memory[self.start..][..self.len]
    }
}

impl DerefMut for Table {
    #[inline]
    fn deref_mut(&mut self) -> &mut [u32] {
        &mut self.memory[self.start..][..self.len]
    }
}
