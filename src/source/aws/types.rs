//! How each type of resource is listed, read and deleted.

use sexton_core::object::{CloudType, Kind, Object};

use super::{Parameters, balancer, instance, volume, xml::Described};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Service {
    Ec2,
    Balancing,
    ClassicBalancing,
}

/// An action, and its parameter for one resource.
pub(super) type Action = (&'static str, &'static str);

/// An action, and its parameters for what is to be made.
type Creation = (&'static str, fn(&Object) -> Parameters);

pub(super) struct Type {
    of: CloudType,
    pub service: Service,
    /// Its parameter takes a name.
    pub describe: Action,
    /// What goes with each `describe`.
    pub always: &'static [(&'static str, &'static str)],
    pub parse: fn(&[u8]) -> Option<Described>,
    /// The codes which prove that nothing has the name.
    pub absent: &'static [&'static str],
    /// Its parameter takes the resource's `id`.
    pub delete: Action,
    pub create: Option<Creation>,
}

/// An account may hide what a service manages, and a hidden keeper would keep nothing.
const ALSO_MANAGED: &[(&str, &str)] = &[("IncludeManagedResources", "true")];

/// A type that two services hold has an entry for each.
const TYPES: [Type; 6] = [
    Type {
        of: CloudType::AwsInstance,
        service: Service::Ec2,
        describe: ("DescribeInstances", "InstanceId.1"),
        always: ALSO_MANAGED,
        parse: instance::instances,
        absent: &["InvalidInstanceID.NotFound", "InvalidInstanceID.Malformed"],
        delete: ("TerminateInstances", "InstanceId.1"),
        create: None,
    },
    Type {
        of: CloudType::AwsVolume,
        service: Service::Ec2,
        describe: ("DescribeVolumes", "VolumeId.1"),
        always: ALSO_MANAGED,
        parse: volume::volumes,
        absent: &["InvalidVolume.NotFound", "InvalidVolumeID.Malformed"],
        delete: ("DeleteVolume", "VolumeId"),
        create: Some(("CreateVolume", volume::to_restore)),
    },
    Type {
        of: CloudType::AwsSnapshot,
        service: Service::Ec2,
        describe: ("DescribeSnapshots", "SnapshotId.1"),
        always: &[("Owner.1", "self")],
        parse: volume::snapshots,
        absent: &["InvalidSnapshot.NotFound"],
        delete: ("DeleteSnapshot", "SnapshotId"),
        create: Some(("CreateSnapshot", volume::to_save)),
    },
    Type {
        of: CloudType::AwsLoadBalancer,
        service: Service::Balancing,
        describe: ("DescribeLoadBalancers", "Names.member.1"),
        always: &[],
        parse: balancer::balancers,
        absent: &["LoadBalancerNotFound"],
        delete: ("DeleteLoadBalancer", "LoadBalancerArn"),
        create: None,
    },
    Type {
        of: CloudType::AwsLoadBalancer,
        service: Service::ClassicBalancing,
        describe: ("DescribeLoadBalancers", "LoadBalancerNames.member.1"),
        always: &[],
        parse: balancer::balancers,
        absent: &["LoadBalancerNotFound"],
        delete: ("DeleteLoadBalancer", "LoadBalancerName"),
        create: None,
    },
    Type {
        of: CloudType::AwsTargetGroup,
        service: Service::Balancing,
        describe: ("DescribeTargetGroups", "Names.member.1"),
        always: &[],
        parse: balancer::target_groups,
        absent: &["TargetGroupNotFound"],
        delete: ("DeleteTargetGroup", "TargetGroupArn"),
        create: None,
    },
];

impl Type {
    pub(super) fn all_for(kind: &Kind) -> Vec<&'static Self> {
        TYPES.iter().filter(|it| Some(it.of) == kind.cloud_type()).collect()
    }

    /// The entry that a resource which was read came from.
    pub(super) fn of(kind: &Kind, object: &Object) -> Option<&'static Self> {
        let is_classic = object.0["type"] == "classic";
        let mut entries = Self::all_for(kind).into_iter();
        entries.find(|it| (it.service == Service::ClassicBalancing) == is_classic)
    }
}

impl Service {
    /// In addresses, signatures and policies.
    pub(super) fn name(self) -> &'static str {
        if self == Self::Ec2 { "ec2" } else { "elasticloadbalancing" }
    }

    pub(super) fn version(self) -> &'static str {
        match self {
            Self::Ec2 => "2016-11-15",
            Self::Balancing => "2015-12-01",
            Self::ClassicBalancing => "2012-06-01",
        }
    }

    /// The parameter for the size of a page with its value, and that for the cursor.
    pub(super) fn paging(self) -> ((&'static str, &'static str), &'static str) {
        match self {
            Self::Ec2 => (("MaxResults", "500"), "NextToken"),
            Self::Balancing | Self::ClassicBalancing => (("PageSize", "400"), "Marker"),
        }
    }

    /// The list that DescribeTags takes, if resources come without their tags.
    pub(super) fn tags_by(self) -> Option<&'static str> {
        match self {
            Self::Ec2 => None,
            Self::Balancing => Some("ResourceArns.member"),
            Self::ClassicBalancing => Some("LoadBalancerNames.member"),
        }
    }
}
