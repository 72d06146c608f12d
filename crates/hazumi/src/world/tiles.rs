//! Changing a tile map.

use crate::base::tolerance::NEAR;
use crate::geometry::Collider;
use crate::model::contact::ContactKey;
use crate::{BodyMut, Error, Part, Result, Shape};

impl BodyMut<'_> {
    /// Changes one cell of a tile map, and wakes what touched it. The cost does not depend on the map's size.
    pub fn set_tile(&mut self, column: u32, row: u32, kind: char) -> Result<()> {
        let (model, map) = (&mut self.world.model, self.index);
        let Collider::Tiles(grid) = &mut model.bodies.colliders[map as usize] else {
            return Err(Error::invalid("shape", "must be a tile map for a tile to be set"));
        };
        if grid.tiles.get(column, row) == Some(kind) {
            return Ok(());
        }
        grid.tiles.set(column, row, kind)?;
        if let [Part { shape: Shape::Tiles { tiles }, .. }] = model.bodies.infos[map as usize].own_parts_mut()
        {
            tiles.set(column, row, kind)?;
        }

        let side_of_map = |key: ContactKey| key.bodies.iter().position(|&body| body == map);
        let is_in_cell =
            |key| side_of_map(key).is_some_and(|side| grid.cell_of(key.pieces[side]) == [column, row]);
        model.contacts.current.retain(|contact| !is_in_cell(contact.key));
        model.contacts.drop_dormant(&|contact| is_in_cell(contact.key));
        // A body's cached manifolds also say that no other piece is near it.
        model.contacts.manifolds.retain(|manifold| side_of_map(manifold.key).is_none());

        let (cell, frame) =
            (grid.bounds_of([column, row], [column + 1, row + 1]), model.bodies.states[map as usize].frame());
        model.bodies.changes.placed.insert(map);
        model.bodies.archive.touch(map);
        self.world.wake_within(cell.mapped(|point| frame.to_world(point)).grow(NEAR));
        Ok(())
    }
}
