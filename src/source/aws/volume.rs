//! EBS volumes and their snapshots: what a rule sees of them, and how each is made from the other.

use serde::Deserialize;
use serde_json::{Value, json};
use sexton_core::object::{CloudType, Object};

use super::{
    form::{Parameters, numbered_tags},
    xml::{self, Described, Operator, Set, Tag},
};
use crate::source::cloud::{CloudResource, labels_of, tags::Tags};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct EbsPage<T> {
    #[serde(rename = "volumeSet", alias = "snapshotSet")]
    set: Set<T>,
    next_token: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Volume {
    volume_id: String,
    status: String,
    size: u64,
    volume_type: Option<String>,
    availability_zone: Option<String>,
    outpost_arn: Option<String>,
    create_time: Option<String>,
    iops: Option<u64>,
    throughput: Option<u64>,
    kms_key_id: Option<String>,
    #[serde(default)]
    encrypted: bool,
    #[serde(default)]
    multi_attach_enabled: bool,
    #[serde(default)]
    attachment_set: Set<Attachment>,
    #[serde(default)]
    tag_set: Set<Tag>,
    #[serde(default)]
    operator: Operator,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Attachment {
    /// A service's own attachment names none.
    #[serde(default)]
    instance_id: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct EbsSnapshot {
    snapshot_id: String,
    status: String,
    status_message: Option<String>,
    volume_id: Option<String>,
    volume_size: Option<u64>,
    start_time: Option<String>,
    #[serde(default)]
    tag_set: Set<Tag>,
}

pub(super) fn volumes(body: &[u8]) -> Option<Described> {
    let EbsPage::<Volume> { set, next_token } = xml::parse(body)?;
    let existing = set.items.into_iter().filter(|volume| volume.status != "deleted");
    Some(Described { resources: existing.map(Volume::present).collect(), next: next_token })
}

pub(super) fn snapshots(body: &[u8]) -> Option<Described> {
    let EbsPage { set, next_token: next } = xml::parse(body)?;
    Some(Described { resources: set.items.into_iter().map(EbsSnapshot::present).collect(), next })
}

impl Volume {
    fn present(self) -> CloudResource {
        let id = self.volume_id;
        let tags = Tags::from(self.tag_set);
        let attachments = self.attachment_set.items.into_iter().map(|it| it.instance_id);
        CloudResource {
            of: CloudType::AwsVolume,
            created: self.create_time.and_then(|time| time.parse().ok()),
            is_deleting: self.status == "deleting",
            fields: json!({
                "id": id,
                "state": self.status,
                "attachments": Vec::from_iter(attachments),
                "sizeGiB": self.size,
                "volumeType": self.volume_type,
                "zone": self.availability_zone,
                "outpostArn": self.outpost_arn,
                "iops": self.iops,
                "throughput": self.throughput,
                "encrypted": self.encrypted,
                "kmsKeyId": self.kms_key_id,
                "multiAttach": self.multi_attach_enabled,
                "tags": tags,
            }),
            tags: self.operator.mark(tags),
            name: id.clone(),
            uid: id,
        }
    }
}

impl EbsSnapshot {
    fn present(self) -> CloudResource {
        let message = self.status_message.filter(|it| !it.is_empty());
        let error = (self.status == "error")
            .then(|| json!({"message": message.as_deref().unwrap_or("AWS gives no reason")}));
        CloudResource {
            of: CloudType::AwsSnapshot,
            tags: self.tag_set.into(),
            created: self.start_time.and_then(|time| time.parse().ok()),
            is_deleting: false,
            fields: json!({
                "id": self.snapshot_id,
            "sizeGiB": self.volume_size,
                "spec": {"source": {"name": self.volume_id}},
                "status": {"readyToUse": self.status == "completed", "error": error},
            }),
            name: self.snapshot_id.clone(),
            uid: self.snapshot_id,
        }
    }
}

/// For CreateSnapshot. None of the volume's tags go along, or others would take it for theirs.
pub(super) fn to_save(Object(snapshot): &Object) -> Parameters {
    let id = text(&snapshot["source"]["id"]).unwrap_or_default();
    let description = format!("Made by Sexton before it deleted {id}");
    let own = [("VolumeId".to_owned(), id), ("Description".to_owned(), description)];
    own.into_iter().chain(tagged("snapshot", labels_of(snapshot))).collect()
}

/// For CreateVolume.
pub(super) fn to_restore(Object(volume): &Object) -> Parameters {
    let of = volume["volumeType"].as_str().unwrap_or_default();
    // EC2 describes these for types that cannot be given them.
    let takes_iops = of.starts_with("io") || of.starts_with("gp3");
    let takes_throughput = of.starts_with("gp3");
    let is_encrypted = volume["encrypted"] == true;
    let fields = [
        ("SnapshotId", &volume["source"]["id"], true),
        ("AvailabilityZone", &volume["zone"], true),
        ("OutpostArn", &volume["outpostArn"], true),
        ("VolumeType", &volume["volumeType"], true),
        ("Size", &volume["sizeGiB"], true),
        ("Iops", &volume["iops"], takes_iops),
        ("Throughput", &volume["throughput"], takes_throughput),
        ("Encrypted", &volume["encrypted"], is_encrypted),
        ("KmsKeyId", &volume["kmsKeyId"], is_encrypted),
        ("MultiAttachEnabled", &volume["multiAttach"], volume["multiAttach"] == true),
    ];
    let given = fields.into_iter().filter(|(.., applies)| *applies);
    let given = given.filter_map(|(name, value, _)| Some((name.to_owned(), text(value)?)));

    let mut tags = Tags::deserialize(&volume["tags"]).unwrap_or_default();
    // Only AWS may set these.
    tags.retain(|key, _| !key.to_lowercase().starts_with("aws:"));
    tags.extend(labels_of(volume));
    given.chain(tagged("volume", tags)).collect()
}

fn tagged(resource_type: &str, tags: Tags) -> impl Iterator<Item = (String, String)> {
    let of = ("TagSpecification.1.ResourceType".to_owned(), resource_type.to_owned());
    [of].into_iter().chain(numbered_tags("TagSpecification.1.Tag", tags))
}

fn text(value: &Value) -> Option<String> {
    match value {
        Value::Null => None,
        Value::String(text) => Some(text.clone()).filter(|text| !text.is_empty()),
        other => Some(other.to_string()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn restoring(fields: &str) -> Tags {
        let xml = format!(
            "<R><volumeSet><item>
               <volumeId>vol-1</volumeId><status>available</status><size>8</size><snapshotId/>
               <availabilityZone>eu-west-1c</availabilityZone><iops>100</iops>{fields}
               <tagSet>
                 <item><key>aws:backup</key><value>a</value></item>
                 <item><key>Team</key><value>R &amp; D</value></item>
               </tagSet>
             </item></volumeSet></R>"
        );
        let mut volume = Object::from(volumes(xml.as_bytes()).unwrap().resources.remove(0));
        volume.0["source"] = json!({"id": "snap-1"});
        volume.0["metadata"] = json!({});
        to_restore(&volume).into_iter().collect()
    }

    #[test]
    fn a_volume_is_asked_for_with_only_what_ec2_accepts_for_its_type() {
        let plain = restoring("<volumeType>gp2</volumeType><encrypted>false</encrypted>");
        assert_eq!(
            Vec::from_iter(plain.iter().map(|(name, value)| format!("{name}={value}"))),
            [
                "AvailabilityZone=eu-west-1c",
                "Size=8",
                "SnapshotId=snap-1",
                "TagSpecification.1.ResourceType=volume",
                "TagSpecification.1.Tag.1.Key=Team",
                "TagSpecification.1.Tag.1.Value=R & D",
                "VolumeType=gp2",
            ]
        );
        let fast = restoring(
            "<volumeType>io2</volumeType><throughput>25</throughput><encrypted>true</encrypted>
             <kmsKeyId>key</kmsKeyId><multiAttachEnabled>true</multiAttachEnabled>",
        );
        let given = ["Iops", "Throughput", "KmsKeyId", "MultiAttachEnabled"];
        let given = given.map(|name| fast.get(name).map(String::as_str));
        assert_eq!(given, [Some("100"), None, Some("key"), Some("true")]);
    }
}
