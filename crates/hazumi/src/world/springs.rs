//! Adding, changing and removing springs.

use crate::base::{check, limits};
use crate::model::body::Link;
use crate::model::spring::SpringLink;
use crate::{Error, Result, SpringDef, SpringId, Vec2, World};

impl World {
    /// Adds a spring.
    pub fn add_spring(&mut self, def: SpringDef) -> Result<SpringId> {
        self.check_spring(&def)?;
        let key = self.model.links.springs.insert(SpringLink::new(def), "springs")?;
        self.attach(Link::Spring(key.index), def.a, def.b);
        Ok(SpringId(key))
    }

    /// A spring's definition.
    pub fn spring(&self, id: SpringId) -> Result<&SpringDef> {
        self.model.links.springs.find(id.0).map(|spring| &spring.def).ok_or(Error::UnknownSpring)
    }

    /// Changes anything about a spring.
    pub fn set_spring(&mut self, id: SpringId, def: SpringDef) -> Result<()> {
        let old = *self.spring(id)?;
        self.check_spring(&def)?;
        if def != old {
            self.detach(Link::Spring(id.index()), old.a, old.b);
            self.model.links.springs.get_mut(id.index()).def = def;
            self.attach(Link::Spring(id.index()), def.a, def.b);
        }
        Ok(())
    }

    /// Removes a spring.
    pub fn remove_spring(&mut self, id: SpringId) -> Result<()> {
        let old = *self.spring(id)?;
        self.detach(Link::Spring(id.index()), old.a, old.b);
        self.model.links.springs.remove(id.index());
        Ok(())
    }

    /// All springs.
    pub fn springs(&self) -> impl Iterator<Item = (SpringId, &SpringDef)> {
        self.model.links.springs.iter().map(|(key, spring)| (SpringId(key), &spring.def))
    }

    /// Where a spring's ends are, for drawing; `blend` is as for [`Body::interpolated_pose`](crate::Body).
    pub fn spring_ends(&self, id: SpringId, blend: f64) -> Result<[Vec2; 2]> {
        Ok({
            let def = self.spring(id)?;
            [(def.a.into(), def.anchor_a), (def.b, def.anchor_b)]
                .map(|(end, anchor)| self.end_pose(end, blend).to_world(anchor))
        })
    }

    pub(super) fn check_spring(&self, def: &SpringDef) -> Result<()> {
        self.check_ends(def.a, def.b)?;
        check::point("anchor_a", def.anchor_a)?;
        check::point("anchor_b", def.anchor_b)?;
        check::range("length", def.length, 0.0, limits::COORDINATE)?;
        self.check_spring_stepping(def)
    }
}
