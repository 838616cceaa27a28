//! Which known picture each card in a photograph is.

use std::collections::BTreeSet;

use image::imageops::grayscale;
use rayon::prelude::*;

use super::align::{Fit, Patch};
use super::outline::Outline;
use super::plane::Plane;
use super::resize::resized;
use super::signature::{Gist, HEIGHT, SWATCH, Signature, WIDTH};
use super::{Photo, Sighting};

/// A frame may be the card's edge, its printed frame or its sleeve.
const MARGINS: [(f32, f32); 3] = [(0.0, 0.0), (0.055, 0.042), (-0.035, -0.035)];
/// Frames are tried in so many batches of this size, the best first.
const TRIES: usize = 4;
const BATCH: usize = 64;
/// How many of the likeliest pictures are fitted to a frame, and then to the card that was found.
const FIRST_FITS: usize = 3;
const SECOND_FITS: usize = 10;
const FAR_BEHIND: f32 = 0.15;

/// The likeness at which something is taken for a card of this game, and for this very card.
const PLAUSIBLE: f32 = 0.4;
const CERTAIN: f32 = 0.66;
const MOST_CONFLICT: f32 = 0.1;
/// A picture that comes this close to the best cannot be ruled out.
const RIVALRY: f32 = 0.06;

/// A game's pictures, ready to be searched.
#[derive(Default)]
pub struct Index {
    signatures: Vec<Signature>,
    gists: Vec<Gist>,
}

/// A picture that the gist of some part of the photograph is like.
#[derive(Clone, Copy)]
struct Lead {
    picture: usize,
    outline: Outline,
    likeness: f32,
}

/// Pictures by their position in the index, the best fit first.
type Fits = Vec<(usize, Fit)>;

/// A fit that only just passes on both counts is often another card with a like picture.
fn is_certain(fit: &Fit) -> bool {
    fit.likeness - fit.conflict >= CERTAIN && fit.conflict <= MOST_CONFLICT
}

fn is_settled(place: &Outline, found: &[Fits]) -> bool {
    found.iter().any(|fits| is_certain(&fits[0].1) && place.share_in(&fits[0].1.outline) > 0.35)
}

/// Takes out a batch of the first items, of which no two clash.
fn take_apart<T: Clone>(items: &mut Vec<T>, clash: impl Fn(&T, &T) -> bool) -> Vec<T> {
    let mut taken = Vec::new();
    items.retain(|item| {
        let is_left = taken.len() == BATCH || taken.iter().any(|other| clash(other, item));
        if !is_left {
            taken.push(item.clone());
        }
        is_left
    });
    taken
}

impl Index {
    pub fn new(signatures: Vec<Signature>) -> Self {
        Self { gists: signatures.par_iter().map(Signature::gist).collect(), signatures }
    }

    /// The likeliest pictures, each with the margin and the way up that suit it best.
    fn leads(
        &self,
        photo: &Photo,
        frame: &Outline,
        margins: &[(f32, f32)],
        most: usize,
    ) -> Vec<Lead> {
        let both_ways = |&(across, down): &(f32, f32)| {
            let outline = frame.grown(across, down)?;
            let seen = photo.straightened(&outline, WIDTH / 2, HEIGHT / 2)?;
            let colours = resized(&seen, WIDTH / SWATCH, HEIGHT / SWATCH);
            let gist = Gist::of(&Plane::of(&grayscale(&seen)).halved(), &colours);
            Some([(gist.upside_down(), outline.turned(2)), (gist, outline)])
        };
        let views: Vec<_> = margins.iter().filter_map(both_ways).flatten().collect();
        let mut leads = Vec::<Lead>::new();
        for (picture, known) in self.gists.iter().enumerate() {
            let likenesses = views.iter().map(|(gist, outline)| (gist.likeness(known), *outline));
            if let Some((likeness, outline)) = likenesses.max_by(|a, b| a.0.total_cmp(&b.0))
                && leads.get(most - 1).is_none_or(|last| likeness > last.likeness)
            {
                let rank = leads.partition_point(|lead| lead.likeness >= likeness);
                leads.insert(rank, Lead { picture, outline, likeness });
                leads.truncate(most);
            }
        }
        leads
    }

    /// Leads that are far behind one that proves certain, or that cannot be fitted, go last as they are.
    fn fit_all(&self, photo: &Photo, leads: &[Lead], fits: &mut Fits) {
        let mut patch = None::<Patch>;
        let mut least = f32::MIN;
        for &Lead { picture, outline, likeness } in leads {
            let mut fit = None;
            if likeness > least {
                patch = patch
                    .filter(|patch| patch.outline == outline)
                    .or_else(|| Patch::around(outline, photo));
                fit = patch.as_ref().and_then(|patch| patch.fit(&self.signatures[picture]));
            }
            if fit.as_ref().is_some_and(is_certain) {
                least = least.max(likeness - FAR_BEHIND);
            }
            fits.push((
                picture,
                fit.unwrap_or(Fit { outline, likeness: likeness - 2.0, conflict: 1.0 }),
            ));
        }
        fits.sort_by(|one, other| other.1.likeness.total_cmp(&one.1.likeness));
        let mut seen = BTreeSet::new();
        fits.retain(|(picture, _)| seen.insert(*picture));
    }

    /// Even a wrong picture of the right game finds the card's edge, from which the search starts anew.
    fn follow(&self, photo: &Photo, leads: &[Lead]) -> Fits {
        let mut fits = Fits::new();
        self.fit_all(photo, leads, &mut fits);
        if let Some(&(_, best)) = fits.first().filter(|(_, best)| best.likeness > PLAUSIBLE * 0.7) {
            let leads = self.leads(photo, &best.outline, &MARGINS[..1], SECOND_FITS);
            self.fit_all(photo, &leads, &mut fits);
        }
        fits
    }

    fn sighting(&self, fits: &Fits, outline: Outline) -> Sighting {
        let best = fits.first().filter(|(_, best)| best.likeness >= PLAUSIBLE);
        let is_rival = |(_, fit): &&(usize, Fit)| {
            best.is_some_and(|(_, best)| is_certain(best) && fit.likeness > best.likeness - RIVALRY)
        };
        Sighting {
            outline: best.map_or(outline, |(picture, best)| {
                best.outline.turned(self.signatures[*picture].is_landscape.into())
            }),
            pictures: fits.iter().map(|(picture, _)| *picture).collect(),
            certain: fits.iter().take_while(is_rival).count(),
        }
    }

    /// What the card in this outline may be, whichever way up it is.
    pub fn identify(&self, photo: &Photo, outline: Outline) -> Sighting {
        let is_lying = outline.shape(photo.size()).is_some_and(|shape| shape.aspect > 1.0);
        let leads = self.leads(photo, &outline.turned(is_lying.into()), &MARGINS, SECOND_FITS);
        let seen = self.sighting(&self.follow(photo, &leads), outline);
        // The fit of a picture that may be the wrong one tells only which way up the card is.
        let outline =
            if seen.certain > 0 { seen.outline } else { outline.turned_like(&seen.outline) };
        Sighting { outline, ..seen }
    }

    /// Fits the best leads that lie apart, and then the best in the places that are still open.
    fn follow_all(&self, photo: &Photo, mut leads: Vec<Vec<Lead>>, found: &mut Vec<Fits>) {
        leads.sort_by(|one, other| other[0].likeness.total_cmp(&one[0].likeness));
        for _ in 0..2 {
            leads.retain(|leads| !is_settled(&leads[0].outline, found));
            let apart =
                take_apart(&mut leads, |one, other| one[0].outline.overlaps(&other[0].outline));
            let fitted: Vec<_> = apart.par_iter().map(|leads| self.follow(photo, leads)).collect();
            found.extend(fitted.into_iter().filter(|fits| fits[0].1.likeness >= PLAUSIBLE));
        }
    }

    /// The cards among these frames, the best first, that are at least much like some picture.
    pub(super) fn search(&self, photo: &Photo, mut frames: Vec<Outline>) -> Vec<Sighting> {
        if self.signatures.is_empty() {
            return Vec::new();
        }
        // The best frames mostly settle their cards, and so spare the others from being looked at.
        let mut found = Vec::<Fits>::new();
        for _ in 0..TRIES {
            frames.retain(|frame| !is_settled(frame, &found));
            let batch = take_apart(&mut frames, |one, other| one.distance(other) < 0.15);
            let leads =
                batch.par_iter().map(|frame| self.leads(photo, frame, &MARGINS, FIRST_FITS));
            self.follow_all(photo, leads.filter(|leads| !leads.is_empty()).collect(), &mut found);
        }
        found.sort_by(|one, other| other[0].1.likeness.total_cmp(&one[0].1.likeness));
        let mut cards = Vec::<Sighting>::new();
        for fits in &found {
            let outline = fits[0].1.outline;
            if !cards.iter().any(|card| card.outline.overlaps(&outline)) {
                cards.push(self.sighting(fits, outline));
            }
        }
        cards
    }
}
