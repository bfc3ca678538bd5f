//! A headline over the middle of the screen.

use bevy::prelude::*;

use crate::label;

/// The headline to show and the line under it, or `None` for no banner.
#[derive(Resource, Default, PartialEq)]
pub struct Banner(pub Option<[&'static str; 2]>);

/// The dark strip that holds the banner's text.
#[derive(Component)]
struct Strip;

impl Banner {
    pub fn plugin(app: &mut App) {
        app.init_resource::<Self>()
            .add_systems(Update, show.run_if(resource_changed::<Self>));
    }
}

fn show(mut commands: Commands, banner: Res<Banner>, strips: Query<Entity, With<Strip>>) {
    for strip in &strips {
        commands.entity(strip).despawn();
    }
    let Some([headline, line]) = banner.0 else {
        return;
    };
    let strip = Node {
        position_type: PositionType::Absolute,
        top: percent(34),
        width: percent(100),
        flex_direction: FlexDirection::Column,
        align_items: AlignItems::Center,
        padding: UiRect::vertical(px(24)),
        row_gap: px(10),
        ..default()
    };
    let lines = children![
        label(headline, 52.0, Color::srgb(1.0, 0.82, 0.3)),
        label(line, 20.0, Color::WHITE)
    ];
    commands.spawn((
        Strip,
        strip,
        BackgroundColor(Color::srgba(0.03, 0.04, 0.07, 0.92)),
        lines,
    ));
}
