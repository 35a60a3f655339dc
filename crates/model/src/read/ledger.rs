//! Keeps account of what a reader did with each part of a text, so that nothing is dropped in silence.
//!
//! A reader enters each part that it understood, and each doubt that it settled. Whatever it did not enter becomes a
//! note by itself. So a reader that forgets something is noisy, and never quiet.

use std::ops::Range;

use crate::{InputError, Message, message, quoted};

/// Past this many left-out passages, the rest are only counted.
const MAX_PASSAGES_NAMED: usize = 3;
const MAX_DOUBTS: usize = 12;

/// A text that is being read.
pub struct Ledger<'a> {
    text: &'a str,
    understood: Vec<Range<usize>>,
    doubts: Vec<Message>,
}

impl<'a> Ledger<'a> {
    /// Reads `text` with `reader`, and gives the result with its notes. This is the only way to get a ledger.
    pub fn read<T>(
        text: &'a str,
        reader: impl FnOnce(&mut Self) -> Result<T, InputError>,
    ) -> Result<(T, Vec<Message>), InputError> {
        let mut ledger = Self { text, understood: Vec::new(), doubts: Vec::new() };
        let result = reader(&mut ledger)?;
        Ok((result, ledger.into_notes()))
    }

    /// The whole text.
    pub fn text(&self) -> &'a str {
        self.text
    }

    /// Enters a slice of the text as read, or as syntax that says nothing about the board.
    pub fn understood(&mut self, part: &str) {
        let start = self.offset(part);
        self.understood.push(start..start + part.len());
    }

    /// Enters a reading that the author may not have meant. The sentence says what was taken, and how to get the other.
    pub fn doubt(&mut self, sentence: Message) {
        if self.doubts.len() > MAX_DOUBTS || self.doubts.contains(&sentence) {
            return;
        }
        let is_too_many = self.doubts.len() == MAX_DOUBTS;
        self.doubts.push(if is_too_many { message!("further-doubts") } else { sentence });
    }

    /// An error that points at a slice of the text.
    pub fn error(&self, part: &str, message: Message) -> InputError {
        InputError::from(message).at(self.text, part)
    }

    /// Where a slice of the text begins, in bytes.
    pub fn offset(&self, part: &str) -> usize {
        let start = (part.as_ptr() as usize).wrapping_sub(self.text.as_ptr() as usize);
        assert!(start <= self.text.len(), "a reader works on slices of its ledger's text");
        start
    }

    fn into_notes(mut self) -> Vec<Message> {
        let mut passages = Vec::new();
        let mut covered = 0;
        self.understood.sort_unstable_by_key(|range| range.start);
        for range in self.understood.iter().chain([&(self.text.len()..self.text.len())]) {
            if range.start > covered {
                let lines = self.text[covered..range.start].lines();
                // Quotes and commas round what was read say nothing by themselves.
                let says_something =
                    |line: &&str| line.contains(|c: char| !c.is_whitespace() && !"\"'`,;/".contains(c));
                passages.extend(lines.map(str::trim).filter(says_something));
            }
            covered = covered.max(range.end);
        }

        let mut notes = Vec::new();
        for passage in passages.iter().take(MAX_PASSAGES_NAMED) {
            let line = self.text[..self.offset(passage)].matches('\n').count() + 1;
            notes.push(message!("passage-left-out", passage = quoted(passage), line));
        }
        if passages.len() > MAX_PASSAGES_NAMED {
            notes.push(message!("further-passages-left-out", count = passages.len() - MAX_PASSAGES_NAMED));
        }
        notes.append(&mut self.doubts);
        notes
    }
}

#[cfg(test)]
mod tests {
    use super::Ledger;

    #[test]
    fn what_a_reader_does_not_enter_becomes_a_note() {
        let text = "Title\n..\n.. rest\n";
        let (_, notes) = Ledger::read(text, |ledger| {
            ledger.understood(&text[6..11]);
            Ok(())
        })
        .unwrap();
        let notes = crate::Wording::LIBRARY.all(&notes);
        assert_eq!(notes.len(), 2);
        assert!(notes[0].starts_with("`Title`, on line 1,") && notes[1].starts_with("`rest`, on line 3,"));
    }
}
