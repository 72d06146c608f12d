//! What a world holds, and all that a snapshot must keep. Nothing here knows how a step works.

mod assembly;
pub mod body;
pub mod changes;
pub mod character;
pub mod contact;
pub mod event;
pub mod field;
pub mod joint;
pub mod link;
pub mod settings;
pub mod spring;

#[derive(Clone, Default)]
pub(crate) struct Model {
    pub settings: settings::Settings,
    pub bodies: body::Bodies,
    pub links: link::Links,
    /// Those with an end that is switched off. No body lists them.
    pub idle_links: Vec<body::Link>,
    /// For each joint slot.
    pub joint_loads: Vec<joint::JointLoad>,
    pub contacts: contact::ContactCache,
    pub events: event::Events,
}
