//! What springs and joints share when they are edited.

use crate::base::check;
use crate::model::body::Link;
use crate::{Body, BodyId, End, Error, Pose, Result, World};

impl World {
    pub(super) fn check_ends(&self, a: BodyId, b: End) -> Result<()> {
        let gone = |field| Error::invalid(field, "names a body that was removed, or is not in this world");
        self.model.bodies.find(a).map_err(|_| gone("a"))?;
        match b {
            End::Body(b) if b == a => Err(Error::invalid("b", "must not be the same body as a")),
            End::Body(b) => self.model.bodies.find(b).map(drop).map_err(|_| gone("b")),
            End::Point(point) => check::point("b", point),
            End::Pointer => Ok(()),
        }
    }

    /// The frame that an end's anchor is given in.
    pub(super) fn end_pose(&self, end: End, blend: f64) -> Pose {
        match end {
            End::Body(id) => Body { bodies: &self.model.bodies, index: id.index() }.interpolated_pose(blend),
            End::Point(point) => Pose::new(point, 0.0),
            End::Pointer => Pose::new(self.model.links.pointer, 0.0),
        }
    }

    /// All of a body's springs and joints, idle ones included.
    pub(super) fn links_of(&self, body: u32) -> Vec<Link> {
        let is_own = |&link: &Link| matches!(self.model.links.ends(link), (a, b) if a == body || b.body() == Some(body));
        let idle = self.model.idle_links.iter().copied().filter(is_own);
        self.model.bodies.info(body).extras().links.iter().copied().chain(idle).collect()
    }

    /// Makes a body's links idle or live, once it has been switched off or on.
    pub(super) fn switch_links(&mut self, body: u32) {
        for link in self.links_of(body) {
            let (a, b) = self.model.links.ends(link);
            self.detach(link, self.model.bodies.id(a), b);
            self.attach(link, self.model.bodies.id(a), b);
        }
    }

    pub(super) fn attach(&mut self, link: Link, a: BodyId, b: End) {
        if self.model.bodies.is_idle((a.index(), b)) {
            let place = self.model.idle_links.partition_point(|&other| other < link);
            self.model.bodies.changes.links = true;
            return self.model.idle_links.insert(place, link);
        }
        self.edit_links(a, b, |links| {
            if let Err(place) = links.binary_search(&link) {
                links.insert(place, link);
            }
        });
    }

    pub(super) fn detach(&mut self, link: Link, a: BodyId, b: End) {
        self.model.idle_links.retain(|&other| other != link);
        self.edit_links(a, b, |links| {
            if let Ok(place) = links.binary_search(&link) {
                links.remove(place);
            }
        });
    }

    fn edit_links(&mut self, a: BodyId, b: End, edit: impl Fn(&mut Vec<Link>)) {
        for body in [Some(a.index()), b.body()].into_iter().flatten() {
            self.model.bodies.wake(body);
            edit(&mut self.model.bodies.infos[body as usize].extras_mut().links);
        }
        if b == End::Pointer {
            edit(&mut self.model.links.on_pointer);
        }
        self.model.bodies.changes.links = true;
    }
}
