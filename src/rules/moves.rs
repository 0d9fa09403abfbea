use std::sync::Arc;

/// The moves that come with a board. Copies share them until one is added to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Moves<T>(Option<Arc<Vec<T>>>);

impl<T: Copy> Moves<T> {
    pub fn extend(&mut self, more: &[T]) {
        if !more.is_empty() {
            Arc::make_mut(self.0.get_or_insert_default()).extend(more);
        }
    }
}

impl<T> Default for Moves<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T> From<Vec<T>> for Moves<T> {
    fn from(moves: Vec<T>) -> Self {
        Self((!moves.is_empty()).then(|| Arc::new(moves)))
    }
}

impl<T: Copy> From<&[T]> for Moves<T> {
    fn from(moves: &[T]) -> Self {
        moves.to_vec().into()
    }
}

impl<T> FromIterator<T> for Moves<T> {
    fn from_iter<I: IntoIterator<Item = T>>(moves: I) -> Self {
        Vec::from_iter(moves).into()
    }
}

impl<T> std::ops::Deref for Moves<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        self.0.as_deref().map_or(&[], Vec::as_slice)
    }
}
