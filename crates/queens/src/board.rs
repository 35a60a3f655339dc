//! A square board, as the squares where a queen may stand.

/// The largest side that fits the kernel's 32-bit rows.
pub const MAX_SIZE: usize = 32;

/// A square board with some squares closed. A given queen is a row with one open square.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    size: usize,
    open: [u32; MAX_SIZE],
}

impl Board {
    /// A board whose squares are open where `is_open(row, column)` holds, counting from 0.
    ///
    /// # Panics
    /// If `size` is not in `1..=MAX_SIZE`.
    pub fn new(size: usize, is_open: impl Fn(usize, usize) -> bool) -> Self {
        assert!((1..=MAX_SIZE).contains(&size), "the side must be from 1 to {MAX_SIZE}");
        let mut open = [0; MAX_SIZE];
        for (row, columns) in open.iter_mut().enumerate().take(size) {
            *columns = (0..size).filter(|&column| is_open(row, column)).map(|column| 1 << column).sum();
        }
        Self { size, open }
    }

    /// A board with every square open.
    pub fn empty(size: usize) -> Self {
        Self::new(size, |_, _| true)
    }

    /// The number of rows, columns and queens.
    pub fn size(&self) -> usize {
        self.size
    }

    pub(crate) fn is_open(&self, row: usize, column: usize) -> bool {
        self.open[row] >> column & 1 == 1
    }

    pub(crate) fn open_columns(&self, row: usize) -> u32 {
        self.open[row]
    }

    /// How many of the rows (or columns) have this parity.
    pub(crate) fn lines(&self, parity: usize) -> usize {
        (self.size + 1 - parity) / 2
    }

    /// Whether moving each square to `image(row, column)` leaves the board as it is.
    pub(crate) fn is_fixed_by(&self, image: impl Fn(usize, usize) -> (usize, usize)) -> bool {
        let moved = Self::new(self.size, |row, column| {
            let (row, column) = image(row, column);
            self.is_open(row, column)
        });
        moved == *self
    }
}
