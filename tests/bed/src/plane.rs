//! One etcd and one kube-apiserver on loopback.

use std::collections::BTreeSet;
use std::fs;
use std::path::PathBuf;
use std::process::Command;

use serde_json::json;

use crate::etcd::Etcd;
use crate::tools::kubernetes_minor;
use crate::wait::poll;
use crate::{Api, Process, ScratchDir, Snapshot, free_port, tool};

/// Three administrators, so that the audit log tells them apart. A token is its user's name.
pub(crate) const TEST_USER: &str = "test";
pub(crate) const SEXTON_USER: &str = "sexton";
pub(crate) const CONTROLLER_USER: &str = "controller-manager";

/// What the server makes for itself, in part after it reports ready.
const BOOTSTRAP_KEYS: [&str; 7] = [
    "/registry/namespaces/default",
    "/registry/namespaces/kube-node-lease",
    "/registry/namespaces/kube-public",
    "/registry/namespaces/kube-system",
    "/registry/services/specs/default/kubernetes",
    "/registry/configmaps/kube-system/kube-apiserver-legacy-service-account-token-tracking",
    "/registry/leases/kube-system/",
];

/// Beyond this many leftovers a new plane is cheaper than a wipe.
const MOST_KEYS_WORTH_WIPING: usize = 3000;

/// How an API server is started.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Options {
    /// The version that LeaseCandidates are served as, if any. By default it is `v1beta1`, from
    /// Kubernetes 1.33 on.
    pub lease_candidates: Option<&'static str>,
    /// Whether requests are written to the audit log. Benchmarks switch it off.
    pub audit: bool,
    /// Whether Pods get the token of their ServiceAccount, which must then exist.
    pub mount_tokens: bool,
    /// More flags for kube-apiserver.
    pub flags: Vec<String>,
}

impl Default for Options {
    fn default() -> Self {
        let lease_candidates = (kubernetes_minor() >= 33).then_some("v1beta1");
        Self { lease_candidates, audit: true, mount_tokens: false, flags: Vec::new() }
    }
}

pub(crate) struct Plane {
    pub options: Options,
    pub api_server: Option<Process>,
    pub etcd_server: Option<Process>,
    /// Made anew with each server, so that it has no connection to a dead one.
    api: Api,
    pub etcd: Etcd,
    port: u16,
    peer_port: u16,
    /// Other flags leave other objects behind, such as the APIServices of other versions.
    had_other_options: bool,
    was_restored: bool,
    pristine_keys: BTreeSet<String>,
    pristine_groups: BTreeSet<String>,
    dir: ScratchDir,
}

impl Plane {
    pub fn start(options: &Options) -> Self {
        // Another program may take a port between our look at it and the server's bind.
        Self::try_start(options)
            .or_else(|_| Self::try_start(options))
            .unwrap_or_else(|why| panic!("{why}"))
    }

    fn try_start(options: &Options) -> Result<Self, String> {
        let port = free_port();
        let mut plane = Self {
            options: options.clone(),
            api_server: None,
            etcd_server: None,
            api: Api::new(port, "default"),
            etcd: Etcd::at(free_port()),
            port,
            peer_port: free_port(),
            had_other_options: false,
            was_restored: false,
            pristine_keys: BTreeSet::new(),
            pristine_groups: BTreeSet::new(),
            dir: ScratchDir::new(),
        };
        plane.start_etcd()?;
        plane.start_api_server()?;
        plane.pristine_keys = poll(|| {
            let keys = plane.etcd.keys()?;
            let exists = |prefix: &&str| keys.iter().any(|key| key.starts_with(prefix));
            let complete = BOOTSTRAP_KEYS.iter().all(exists);
            complete.then(|| keys.into_iter().collect())
        })
        .ok_or("the API server never made its own objects")?;
        plane.pristine_groups = plane.groups().ok_or("discovery fails")?;
        Ok(plane)
    }

    pub fn port(&self) -> u16 {
        self.port
    }

    pub fn certificate(&self) -> PathBuf {
        self.dir.join("certs/apiserver.crt")
    }

    pub fn audit_log(&self) -> PathBuf {
        self.dir.join("audit.log")
    }

    pub fn start_etcd(&mut self) -> Result<(), String> {
        let peer_url = format!("http://127.0.0.1:{}", self.peer_port);
        let mut command = Command::new(tool("etcd"));
        command
            .args(["--data-dir", "etcd", "--unsafe-no-fsync"])
            .args(["--listen-client-urls", &self.etcd.url])
            .args(["--advertise-client-urls", &self.etcd.url])
            .args(["--listen-peer-urls", &peer_url])
            .args(["--heartbeat-interval", "20", "--election-timeout", "100"])
            .env("ETCD_UNSUPPORTED_ARCH", "arm64");
        self.etcd_server = Some(self.serve("etcd", command, || self.etcd.keys().is_some())?);
        Ok(())
    }

    pub fn snapshot(&self) -> Snapshot {
        self.etcd.snapshot()
    }

    /// Kills both servers, replaces etcd's data, and starts them again.
    pub fn restore(&mut self, snapshot: &Snapshot) -> Result<(), String> {
        self.was_restored = true;
        self.api_server = None;
        self.etcd_server = None;
        let data_dir = self.dir.join("etcd");
        fs::remove_dir_all(&data_dir).map_err(|error| format!("etcd's data stays: {error}"))?;
        snapshot.restore_to(&data_dir);
        self.start_etcd()?;
        self.start_api_server()
    }

    pub fn start_api_server(&mut self) -> Result<(), String> {
        self.had_other_options |= self.options != Options::default();
        let users = [TEST_USER, SEXTON_USER, CONTROLLER_USER];
        let tokens = users.map(|user| format!("{user},{user},{user},system:masters\n"));
        self.dir.write("tokens.csv", tokens.concat());

        let mut command = Command::new(tool("kube-apiserver"));
        command
            .args(["--etcd-servers", &self.etcd.url])
            .args(["--secure-port", &self.port.to_string()])
            .args([
                "--bind-address=127.0.0.1",
                "--advertise-address=127.0.0.1",
                "--cert-dir=certs",
                "--endpoint-reconciler-type=none",
                "--token-auth-file=tokens.csv",
                "--authorization-mode=RBAC",
                // The server makes this key before it reads it, which saves us making one.
                "--service-account-key-file=certs/apiserver.key",
                "--service-account-signing-key-file=certs/apiserver.key",
                "--service-account-issuer=https://kubernetes.default.svc",
                "--service-cluster-ip-range=10.96.0.0/16",
                // Without these, open watches hold up a graceful stop for a minute.
                "--shutdown-watch-termination-grace-period=1s",
                "--shutdown-send-retry-after",
            ])
            .args(&self.options.flags);
        if !self.options.mount_tokens {
            command.arg("--disable-admission-plugins=ServiceAccount");
        }
        if let Some(version) = self.options.lease_candidates {
            command.arg(format!("--runtime-config=coordination.k8s.io/{version}=true"));
        }
        if self.options.audit {
            self.dir.write("audit-policy.json", audit_policy());
            command.args([
                "--audit-policy-file=audit-policy.json",
                "--audit-log-path=audit.log",
                "--audit-log-maxsize=100000",
            ]);
        }
        self.api = Api::new(self.port, "default");
        self.api_server = Some(self.serve("kube-apiserver", command, || self.is_ready())?);
        Ok(())
    }

    pub fn is_ready(&self) -> bool {
        let reply = self.api.try_request("GET", "/readyz", None);
        reply.is_some_and(|reply| reply.is_success())
    }

    fn serve(
        &self,
        name: &str,
        mut command: Command,
        is_ready: impl Fn() -> bool,
    ) -> Result<Process, String> {
        let log = self.dir.join(&format!("{name}.log"));
        let mut process = Process::logging_to(&log, command.current_dir(self.dir.path()));
        let came_up = poll(|| match process.exit_status() {
            Some(_) => Some(false),
            None => is_ready().then_some(true),
        });
        if came_up == Some(true) {
            return Ok(process);
        }
        let log = fs::read_to_string(log).unwrap_or_default();
        let lines: Vec<_> = log.lines().collect();
        let tail = lines[lines.len().saturating_sub(20)..].join("\n");
        Err(format!("{name} did not come up:\n{tail}"))
    }

    fn groups(&self) -> Option<BTreeSet<String>> {
        let discovery = self.api.try_request("GET", "/apis", None)?.json();
        let groups = discovery["groups"].as_array()?.iter();
        Some(groups.map(|group| group["name"].to_string()).collect())
    }

    /// Removes every object made since the start; `None` if the plane is not fit for another test.
    pub fn wipe(&mut self) -> Option<()> {
        let runs = |server: &mut Option<Process>| {
            server.as_mut().is_some_and(|it| it.exit_status().is_none())
        };
        if !runs(&mut self.api_server) || !runs(&mut self.etcd_server) {
            return None;
        }
        let (pristine, leftovers): (Vec<_>, Vec<_>) =
            (self.etcd.keys()?.into_iter()).partition(|key| self.pristine_keys.contains(key));
        if self.had_other_options
            || self.was_restored
            || pristine.len() < self.pristine_keys.len()
            || leftovers.len() > MOST_KEYS_WORTH_WIPING
        {
            return None;
        }
        // Newest first, so objects go before their CRD or namespace.
        leftovers.iter().try_for_each(|key| self.etcd.remove(key))?;
        poll(|| (self.groups()? == self.pristine_groups).then_some(()))
    }
}

fn audit_policy() -> String {
    let policy = json!({
        "apiVersion": "audit.k8s.io/v1",
        "kind": "Policy",
        "omitStages": ["RequestReceived"],
        "rules": [
            {"level": "None", "users": ["system:apiserver"]},
            {"level": "Request", "verbs": ["delete", "deletecollection"]},
            {"level": "Metadata"},
        ],
    });
    policy.to_string()
}
