//! Explaining each step of a game the first time that it comes up.

use super::protocol::CoachNote;
use crate::model::{Text, msg};
use crate::referee::Lesson;

#[derive(Debug, Clone)]
pub struct Coach {
    points: Vec<(String, Text)>,
    /// The points that have come up, the latest last.
    met: Vec<usize>,
    /// The latest is what the person is at now.
    is_current: bool,
    /// Until the learner has made it.
    last_move: Option<&'static str>,
}

impl Coach {
    pub fn new(lesson: &Lesson) -> Self {
        Self {
            points: lesson.points.clone(),
            met: Vec::new(),
            is_current: false,
            last_move: lesson.last_move,
        }
    }

    pub fn see_move(&mut self, label: &Text) {
        self.last_move.take_if(|key| label.key() == Some(key));
    }

    /// Is told each pause, and each prompt that the person gets with the words of its moves.
    pub fn hear(&mut self, said: &[Text]) {
        let is_said =
            |at: &usize| said.iter().any(|text| text.wording() == Some(&self.points[*at].0));
        let new = (0..self.points.len()).filter(is_said).find(|at| !self.met.contains(at));
        self.is_current = new.is_some() || self.is_current && self.met.last().is_some_and(is_said);
        self.met.extend(new);
    }

    pub fn is_done(&self) -> bool {
        self.met.len() == self.points.len() && !self.is_current && self.last_move.is_none()
    }

    pub fn note(&self) -> CoachNote {
        let words = match self.met.last() {
            Some(&at) if self.is_current => self.points[at].1.clone(),
            _ if self.is_done() => msg!("lesson.done"),
            _ => msg!("lesson.go-on"),
        };
        CoachNote {
            heading: msg!("lesson.heading", n = self.met.len(), all = self.points.len()),
            words,
        }
    }
}
