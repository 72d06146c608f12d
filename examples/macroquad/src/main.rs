//! Balls bounce down two ramps, and one hangs from the pointer on a spring. Click to drop another.
//!
//! Run it with `cargo run -p hazumi-macroquad-example`.

use hazumi::{BodyDef, Clock, End, Shape, SpringDef, Tuning, World};
use macroquad::prelude::*;

fn ball(position: [f64; 2]) -> BodyDef {
    BodyDef::dynamic(Shape::circle(20.0)).position(position).bounce(0.7)
}

fn line(from: hazumi::Vec2, to: hazumi::Vec2, color: Color) {
    draw_line(from.x as f32, from.y as f32, to.x as f32, to.y as f32, 2.0, color);
}

/// `blend` places each body between its last two steps, so motion is smooth at any frame rate.
fn draw(world: &World, blend: f64) -> hazumi::Result<()> {
    clear_background(Color::from_hex(0xeeeeee));
    for (spring, _) in world.springs() {
        let [a, b] = world.spring_ends(spring, blend)?;
        line(a, b, GRAY);
    }
    for body in world.bodies() {
        let pose = body.interpolated_pose(blend);
        let (x, y) = (pose.position.x as f32, pose.position.y as f32);
        match body.parts()[0].shape {
            Shape::Circle { radius, .. } => draw_poly(x, y, 48, radius as f32, 0.0, RED),
            Shape::Line { from, to, .. } => line(pose.to_world(from), pose.to_world(to), BLACK),
            _ => {}
        }
    }
    Ok(())
}

#[macroquad::main("Hazumi")]
async fn main() -> hazumi::Result<()> {
    let mut world = World::default();
    world.add(BodyDef::fixed(Shape::line([60.0, 200.0], [450.0, 300.0])))?;
    world.add(BodyDef::fixed(Shape::line([780.0, 380.0], [250.0, 500.0])))?;
    world.add(ball([100.0, 40.0]))?;
    let yoyo = world.add(ball([600.0, 100.0]))?;
    world.add_spring(SpringDef::new(yoyo, End::Pointer, Tuning::from_frequency(0.6, 0.15)?))?;

    let mut clock = Clock::new(world.settings().step_rate)?;
    loop {
        let (x, y) = mouse_position();
        let pointer = [f64::from(x), f64::from(y)];
        world.set_pointer(pointer)?;
        if is_mouse_button_pressed(MouseButton::Left) {
            world.add(ball(pointer))?;
        }
        for _ in 0..clock.advance(get_frame_time().into()) {
            world.step();
        }
        draw(&world, clock.blend())?;
        next_frame().await;
    }
}
