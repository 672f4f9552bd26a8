//! The reply to DescribeInstances, and what a rule sees of an instance.

use serde::Deserialize;
use serde_json::json;
use sexton_core::object::CloudType;

use super::xml::{self, Described, Operator, Set, Tag};
use crate::source::cloud::CloudResource;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Reservations {
    reservation_set: Set<Reservation>,
    next_token: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Reservation {
    instances_set: Set<Ec2Instance>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Ec2Instance {
    instance_id: String,
    instance_state: InstanceState,
    instance_type: Option<String>,
    instance_lifecycle: Option<String>,
    image_id: Option<String>,
    launch_time: Option<String>,
    placement: Option<Placement>,
    #[serde(default)]
    tag_set: Set<Tag>,
    #[serde(default)]
    operator: Operator,
}

#[derive(Deserialize)]
struct InstanceState {
    name: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Placement {
    availability_zone: Option<String>,
}

pub(super) fn instances(body: &[u8]) -> Option<Described> {
    let Reservations { reservation_set, next_token } = xml::parse(body)?;
    let instances = reservation_set.items.into_iter().flat_map(|it| it.instances_set.items);
    // EC2 goes on describing an instance for about an hour after it is gone.
    let existing = instances.filter(|instance| instance.instance_state.name != "terminated");
    Some(Described { resources: existing.map(Ec2Instance::present).collect(), next: next_token })
}

impl Ec2Instance {
    fn present(self) -> CloudResource {
        let id = self.instance_id;
        let state = self.instance_state.name;
        let zone = self.placement.and_then(|it| it.availability_zone).unwrap_or_default();
        CloudResource {
            of: CloudType::AwsInstance,
            tags: self.operator.mark(self.tag_set.into()),
            created: self.launch_time.and_then(|time| time.parse().ok()),
            is_deleting: state == "shutting-down",
            fields: json!({
                "id": id,
                "providerID": format!("aws:///{zone}/{id}"),
                "state": state,
                "zone": zone,
                "instanceType": self.instance_type,
                "lifecycle": self.instance_lifecycle.as_deref().unwrap_or("on-demand"),
                "imageId": self.image_id,
            }),
            name: id.clone(),
            uid: id,
        }
    }
}

#[cfg(test)]
mod tests {
    use sexton_core::object::Object;

    use super::*;
    use crate::source::cloud::Page;

    fn page(xml: &str) -> Option<Page> {
        let Described { resources, next } = instances(xml.as_bytes())?;
        Some(Page { objects: resources.into_iter().map(Object::from).collect(), next })
    }

    #[test]
    fn reads_states_tags_and_the_next_token() {
        let instance = |id, state| {
            format!(
                "<item>
                   <instanceId>{id}</instanceId>
                   <instanceState><code>0</code><name>{state}</name></instanceState>
                   <launchTime>2018-05-08T16:46:19.000Z</launchTime>
                   <placement><availabilityZone>eu-west-1c</availabilityZone><groupName/></placement>
                   <tagSet>
                     <item><key>team</key><value>R &amp; D</value></item>
                     <item><key>bare</key><value/></item>
                   </tagSet>
                 </item>"
            )
        };
        let instances = [("i-1", "running"), ("i-2", "terminated"), ("i-3", "shutting-down")];
        let instances = instances.map(|(id, state)| instance(id, state)).concat();
        let page = page(&format!(
            "<DescribeInstancesResponse xmlns='http://ec2.amazonaws.com/doc/2016-11-15/'>
               <reservationSet><item><instancesSet>{instances}</instancesSet></item></reservationSet>
               <nextToken>more</nextToken>
             </DescribeInstancesResponse>"
        ))
        .unwrap();
        let [running, leaving] = &page.objects[..] else { panic!("a terminated one is gone") };
        assert_eq!(running.0["providerID"], "aws:///eu-west-1c/i-1");
        assert_eq!((running.label("team"), running.label("bare")), (Some("R & D"), Some("")));
        assert_eq!(running.created(), "2018-05-08T16:46:19Z".parse().ok());
        assert!(!running.is_terminating() && leaving.is_terminating());
        assert_eq!(page.next.as_deref(), Some("more"));
    }

    #[test]
    fn a_managed_instance_is_seen_and_kept() {
        for (operator, is_kept) in [
            ("<operator><managed>true</managed><principal>eks</principal></operator>", true),
            ("<operator><hiddenByDefault>true</hiddenByDefault></operator>", true),
            ("<operator><managed>false</managed></operator>", false),
            ("", false),
        ] {
            let page = page(&format!(
                "<R><reservationSet><item><instancesSet><item>
                   <instanceId>i-1</instanceId><instanceState><name>running</name></instanceState>
                   {operator}
                 </item></instancesSet></item></reservationSet></R>"
            ));
            assert_eq!(page.unwrap().objects[0].is_kept_by_hand(), is_kept, "{operator}");
        }
    }

    #[test]
    fn only_an_empty_set_means_no_instances() {
        assert!(page("<R><reservationSet/></R>").unwrap().objects.is_empty());
        for xml in ["", "<html><body>Sign in</body></html>", "<R><reservationSet>"] {
            assert!(page(xml).is_none(), "{xml}");
        }
    }
}
