//! A layout as a scene file, which is how the Node half gets the very same scenes.

use serde_json::{Value, json};

use crate::layout::{Joint, Layout, Link, Outline, Piece, STEP_RATE, Tuning};

fn name(index: usize) -> String {
    format!("b{index}")
}

fn shape(outline: &Outline) -> Value {
    match outline {
        Outline::Ball { centre, radius } => json!({ "type": "circle", "radius": radius, "position": centre }),
        Outline::Box { centre, size } => json!({ "type": "box", "size": size, "position": centre }),
        Outline::Line { from, to } => json!({ "type": "line", "from": from, "to": to }),
        Outline::Capsule { from, to, radius } => {
            json!({ "type": "capsule", "from": from, "to": to, "radius": radius })
        }
        Outline::Polygon(points) => json!({ "type": "polygon", "points": points }),
        Outline::Chain(points) => json!({ "type": "chain", "points": points }),
        Outline::Plane => json!({ "type": "plane" }),
    }
}

fn body((index, piece): (usize, &Piece)) -> Value {
    json!({
        "name": name(index), "type": piece.kind, "shapes": piece.outlines.iter().map(shape).collect::<Value>(),
        "position": piece.position, "angle": piece.angle, "velocity": piece.velocity, "spin": piece.spin,
        "bounce": piece.surface.bounce, "friction": piece.surface.friction, "density": piece.density,
        "fixedRotation": piece.fixed_rotation, "mask": if piece.collides { u32::MAX } else { 0 },
    })
}

fn spring(link: &Link) -> Value {
    let ([a, b], Tuning { frequency, damping_ratio }) = (link.ends.map(name), link.tuning);
    json!({ "a": a, "b": b, "length": link.length, "frequency": frequency, "dampingRatio": damping_ratio })
}

fn joint(joint: &Joint) -> Value {
    let ([a, b], [anchor_a, anchor_b]) = (joint.ends.map(name), joint.anchors);
    let mut value = json!({ "type": "hinge", "a": a, "b": b, "anchorA": anchor_a, "anchorB": anchor_b });
    if let Some(Tuning { frequency, damping_ratio }) = joint.suspension {
        value["type"] = json!("wheel");
        value["spring"] = json!({ "frequency": frequency, "dampingRatio": damping_ratio });
    }
    if let Some(limits) = joint.limits {
        value["limits"] = json!(limits);
    }
    if let Some(motor) = joint.motor {
        value["motor"] = json!({ "speed": motor.speed, "maxForce": motor.torque });
    }
    value
}

pub fn write(layout: &Layout) -> String {
    let scene = json!({
        "gravity": layout.gravity, "stepRate": STEP_RATE, "sleep": false,
        "bodies": layout.pieces.iter().enumerate().map(body).collect::<Value>(),
        "springs": layout.links.iter().map(spring).collect::<Value>(),
        "joints": layout.joints.iter().map(joint).collect::<Value>(),
    });
    scene.to_string()
}
