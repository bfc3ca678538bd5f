use bevy::ecs::entity::EntityHashMap;
use bevy::ecs::relationship::RelationshipHookMode;
use bevy::prelude::*;
use bevy::reflect::ReflectMut;
use bevy_enfilade::enfilade::AimMode;
use bevy_enfilade::prelude::*;

use crate::support::*;

#[test]
fn an_entity_that_is_copied_by_reflection_fights_as_it_was_set_to() {
    let mut template = World::new();
    let old_gun = template.spawn_empty().id();
    let old_target = template.spawn_empty().id();
    template.entity_mut(old_gun).insert((
        (
            Body::circle(1.0),
            Health(7.0),
            Team::new("red"),
            TargetSets::new(["air"]),
        ),
        (
            Gun::new("rifle").automatic(),
            Turret::new(900.0),
            Tower::new(0.0, 0.0),
        ),
        Emitter::new("idle").with_target(old_target),
    ));

    let mut app = app();
    app.listen::<Hit>();
    app.arena::<2>(&format!("{RIFLE} pattern.idle.steps = [{{ wait = 1 }}]"));
    let gun = app.spawn(());
    let target = app.spawn((Body::circle(1.0), at(0.0, 20.0)));
    app.spawn((Body::circle(1.0), Team::new("red"), at(0.0, -5.0)));
    let registry = app.world().resource::<AppTypeRegistry>().clone();
    let registry = registry.read();
    let mut entities = EntityHashMap::from_iter([(old_target, target)]);
    for (_, component) in registry.iter_with_data::<ReflectComponent>() {
        if let Some(value) = component.reflect(template.entity(old_gun)) {
            let mut copy = app.world_mut().entity_mut(gun);
            let value = value.to_dynamic();
            component.apply_or_insert_mapped(
                &mut copy,
                &*value,
                &registry,
                &mut entities,
                RelationshipHookMode::Run,
            );
        }
    }
    app.frames(20);
    assert_eq!(app.heard::<Hit>()[0].entity, target);
    assert_eq!(
        (app.get::<Health>(gun).0, app.get::<Emitter>(gun).target),
        (7.0, Some(target))
    );
    assert_eq!(
        (
            app.get::<Turret>(gun).turn_rate,
            app.get::<TargetSets>(gun).len()
        ),
        (900.0, 1)
    );
    assert!(app.get::<GunStatus>(gun).tower.is_some());
}

#[test]
fn an_inspector_can_change_who_aims_a_gun() {
    let mut gun = Gun::new("rifle");
    let ReflectMut::Struct(fields) = gun.reflect_mut() else {
        panic!("a gun has no fields")
    };
    fields
        .field_mut("aim")
        .unwrap()
        .apply(&bevy::reflect::enums::DynamicEnum::new("Assisted", ()));
    assert_eq!(gun.aim, AimMode::Assisted);
}
