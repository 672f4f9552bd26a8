use super::*;
use crate::object::{Key, Kind, Object, Uid};

#[test]
fn a_key_keeps_a_name_with_slashes_whole() {
    let key = Key::new("", "/subscriptions/1");
    assert_eq!(
        (key.namespace(), key.name(), key.to_string().as_str()),
        ("", "/subscriptions/1", "/subscriptions/1")
    );
    assert_eq!(Key::new("a", "b").to_string(), "a/b");
}

#[test]
fn a_uid_prints_as_it_was_given_and_only_the_usual_spelling_is_packed() {
    let usual = "0a1b2c3d-0000-4000-8000-00000000000f";
    assert!(matches!(Uid::from(usual), Uid::Uuid(_)));
    for text in [usual, &usual.to_uppercase(), &usual.replace('-', ""), "i-0123"] {
        let uid = Uid::from(text);
        assert_eq!(uid.to_string(), text);
        assert_eq!(serde_json::from_value::<Uid>(json!(uid)).unwrap(), uid);
    }
}

#[test]
fn a_fingerprint_is_the_start_of_the_sha256() {
    assert_eq!(Uid::from("abc").fingerprint().0, 0xba78_16bf_8f01_cfea_u64.to_be_bytes());
}

#[test]
fn of_a_secret_only_type_and_metadata_are_visible() {
    let annotations = json!({"kubectl.kubernetes.io/last-applied-configuration": "hunter2", "kapp.k14s.io/original": "hunter2", "note": "kept"});
    let secret = object(
        "a/s",
        json!({"type": "tls", "data": {"key": "hunter2"}, "annotations": annotations}),
    );
    let visible = secret.visible(&Kind::core("Secret"));
    assert!(!visible.to_string().contains("hunter2"));
    assert_eq!(
        (&visible["type"], &visible["metadata"]["annotations"]["note"]),
        (&json!("tls"), &json!("kept"))
    );
    assert_eq!(*secret.visible(&Kind::new("example.com", "Secret")), secret.0);
    assert_eq!(secret.identity(), id("a/s"));
}

#[test]
fn a_name_that_keeps_coming_back_is_left_alone_for_longer_each_time() {
    let mut backoff = RecreateBackoff::default();
    let name = key("a/x");
    let seconds = Duration::from_secs;
    for (deletes, wait) in
        (1..).zip([0, 0, 60, 120, 240, 480, 960, 1920, 3840, 7680, 15_360, 21_600, 21_600])
    {
        backoff.deleted(&name, seconds(5));
        assert_eq!(backoff.holds_off(&name, seconds(5 + wait)), None);
        assert_eq!(
            backoff.holds_off(&name, seconds(4 + wait.max(1))),
            (wait > 0).then_some(deletes)
        );
        assert_eq!(backoff.holds_off(&key("b/x"), seconds(5)), None);
    }
}

#[test]
fn a_name_that_stays_away_starts_afresh() {
    let name = key("a/x");
    let seconds = Duration::from_secs;
    for (later, truce) in [(3699, Some(3)), (3700, None)] {
        let mut backoff = RecreateBackoff::default();
        (0..2).for_each(|_| backoff.deleted(&name, seconds(70)));
        backoff.forget_old(seconds(later), seconds(30));
        backoff.deleted(&name, seconds(later));
        assert_eq!(backoff.holds_off(&name, seconds(later)), truce);
    }
}

#[test]
fn a_field_of_a_secret_that_is_hidden_does_not_pass_for_absent() {
    let when = "!object.?immutable.orValue(false)";
    let mut index = index(json!({"target": {"kind": "Secret", "when": when}}));
    let mut secret = plain("a/x");
    secret.0["immutable"] = true.into();
    index.put(Side::Target, &secret);
    assert!(index.doubt("a/x").contains("cannot see \"immutable\""));
}

#[test]
fn the_size_of_an_object_is_that_of_its_text() {
    assert_eq!(Object(json!({"key": ["four", {"é": "fives"}, 7]})).size(), 3 + 4 + 2 + 5);
}
