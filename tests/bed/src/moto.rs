//! EC2, as moto fakes it.

use std::process::Command;

use crate::runtime::loopback_client;
use crate::{Invocation, Process, Reply, ScratchDir, block_on, free_port, tool, wait_until};

const REGION: &str = "eu-west-1";

/// A moto server on loopback, with no instances at first.
pub struct Moto {
    url: String,
    client: reqwest::Client,
    _process: Process,
    _dir: ScratchDir,
}

impl Moto {
    /// The tags of an instance that Karpenter made for the cluster `prod`.
    pub const KARPENTER_TAGS: [(&str, &str); 3] = [
        ("karpenter.sh/nodepool", "default"),
        ("karpenter.k8s.aws/ec2nodeclass", "default"),
        ("eks:eks-cluster-name", "prod"),
    ];

    /// Starts one and waits until it answers.
    pub fn start() -> Self {
        let (dir, port) = (ScratchDir::new(), free_port());
        let process = Process::logging_to(
            &dir.join("moto.log"),
            Command::new(tool("moto_server"))
                .args(["--host", "127.0.0.1", "--port", &port.to_string()])
                .env_clear()
                .env("HOME", dir.path())
                .env("AWS_EC2_METADATA_DISABLED", "true")
                .env("MOTO_EC2_LOAD_DEFAULT_AMIS", "false"),
        );
        let url = format!("http://127.0.0.1:{port}");
        let moto = Self { url, client: loopback_client(), _process: process, _dir: dir };
        wait_until("moto answers", || moto.try_call("DescribeInstances", &[]).is_some());
        moto
    }

    /// Points Sexton here, as the cluster `prod`, and leaves credentials to the caller.
    pub fn locate(&self, sexton: Invocation) -> Invocation {
        sexton
            .env("SEXTON_CLUSTER_NAME", "prod")
            .env("SEXTON_AWS_REGION", REGION)
            .env("AWS_ENDPOINT_URL", &self.url)
    }

    /// The same, with credentials.
    pub fn serve(&self, sexton: Invocation) -> Invocation {
        self.locate(sexton).env("AWS_ACCESS_KEY_ID", "test").env("AWS_SECRET_ACCESS_KEY", "test")
    }

    /// Launches an instance and returns its ID. Of two tags with one key, the later counts.
    #[track_caller]
    pub fn launch(&self, tags: &[(&str, &str)]) -> String {
        let launch = [("ImageId", "ami-12345678"), ("MinCount", "1"), ("MaxCount", "1")];
        let id = element(&self.call("RunInstances", &launch), "instanceId").to_owned();
        for (key, value) in tags {
            self.tag(&id, key, value);
        }
        id
    }

    /// Sets a tag.
    #[track_caller]
    pub fn tag(&self, id: &str, key: &str, value: &str) {
        self.call(
            "CreateTags",
            &[("ResourceId.1", id), ("Tag.1.Key", key), ("Tag.1.Value", value)],
        );
    }

    /// Switches an instance's termination protection on.
    #[track_caller]
    pub fn protect(&self, id: &str) {
        let change = [("InstanceId", id), ("DisableApiTermination.Value", "true")];
        self.call("ModifyInstanceAttribute", &change);
    }

    /// Such as `running` or `terminated`.
    #[track_caller]
    pub fn state(&self, id: &str) -> String {
        let described = self.call("DescribeInstances", &[("InstanceId.1", id)]);
        element(element(&described, "instanceState"), "name").to_owned()
    }

    /// What a NodeClaim or a Node calls the instance.
    pub fn provider_id(&self, id: &str) -> String {
        format!("aws:///{REGION}a/{id}")
    }

    #[track_caller]
    fn call(&self, action: &str, parameters: &[(&str, &str)]) -> String {
        let reply = self.try_call(action, parameters).expect("moto answers");
        assert!(reply.is_success(), "{action}: {}", reply.text);
        reply.text
    }

    fn try_call(&self, action: &str, parameters: &[(&str, &str)]) -> Option<Reply> {
        let form = form_urlencoded::Serializer::new(String::new())
            .extend_pairs([("Action", action), ("Version", "2016-11-15")])
            .extend_pairs(parameters)
            .finish();
        // moto checks no signature, but takes the service and the region from it.
        let signature = format!(
            "AWS4-HMAC-SHA256 Credential=test/20200101/{REGION}/ec2/aws4_request, Signature=0"
        );
        let request = (self.client.post(&self.url))
            .header("authorization", signature)
            .header("content-type", "application/x-www-form-urlencoded");
        block_on(Reply::to(request.body(form))).ok()
    }
}

#[track_caller]
fn element<'a>(xml: &'a str, name: &str) -> &'a str {
    let rest = xml.split_once(&format!("<{name}>")).map(|(_, rest)| rest);
    let inside = rest.and_then(|rest| rest.split_once(&format!("</{name}>")));
    inside.unwrap_or_else(|| panic!("no <{name}> in {xml}")).0
}
