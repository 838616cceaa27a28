//! Many short strings in one allocation.

#[derive(Debug, Clone, Default)]
pub struct Strings {
    text: String,
    ends: Vec<usize>,
}

impl Strings {
    pub fn push(&mut self, value: &str) {
        self.push_with(|text| text.push_str(value));
    }

    /// Adds one string, which `write` appends in place.
    pub fn push_with(&mut self, write: impl FnOnce(&mut String)) {
        write(&mut self.text);
        self.ends.push(self.text.len());
    }

    /// Sets the string at `index`, which is past the end; those skipped are empty.
    pub fn put(&mut self, index: usize, value: &str) {
        if index >= self.ends.len() {
            self.ends.resize(index, self.text.len());
            self.push(value);
        }
    }

    /// The string at `index`; empty past the end, so that a field nobody uses takes no room.
    #[inline]
    pub fn get(&self, index: usize) -> &str {
        let Some(&end) = self.ends.get(index) else { return "" };
        &self.text[if index == 0 { 0 } else { self.ends[index - 1] }..end]
    }

    pub fn map(&self, mut write: impl FnMut(&str, &mut String)) -> Self {
        let mut mapped = Self {
            text: String::with_capacity(self.text.len()),
            ends: Vec::with_capacity(self.ends.len()),
        };
        for index in 0..self.ends.len() {
            mapped.push_with(|out| write(self.get(index), out));
        }
        mapped
    }
}
