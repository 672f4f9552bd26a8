//! A proxy in front of moto, for what AWS does and moto does not. It lists volumes two to a page.

use std::collections::BTreeMap;
use std::convert::Infallible;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use bytes::Bytes;
use http::{Request, Response};
use http_body_util::{BodyExt, Full};
use hyper::{body::Incoming, server::conn::http1, service::service_fn};
use hyper_util::rt::TokioIo;
use parking_lot::Mutex;
use tokio::net::TcpListener;

use super::Moto;
use crate::{Invocation, Reply, block_on, runtime};

const PAGE_SIZE: usize = 2;

type Parameters = BTreeMap<String, String>;
type Edit = Box<dyn Fn(&Parameters, String) -> String + Send + Sync>;

/// Cheap to clone.
#[derive(Clone)]
pub struct Front {
    origin: String,
    moto: String,
    client: reqwest::Client,
    requests: Arc<Mutex<Vec<Parameters>>>,
    hooks: Arc<Mutex<Vec<Hook>>>,
    aliases: Arc<Mutex<Vec<(String, String)>>>,
}

/// What a [`Front`] does to the requests for one action, until it is lifted.
#[derive(Clone)]
pub struct Hook(Arc<(&'static str, Effect, AtomicBool)>);

enum Effect {
    Refuse(&'static str),
    Rewrite(Edit),
    HoldReply,
}

impl Hook {
    /// Ends it. A reply that it holds is never sent.
    pub fn lift(&self) {
        self.0.2.store(true, Ordering::SeqCst);
    }
}

impl Front {
    /// Starts one on loopback.
    pub fn start(moto: &Moto) -> Self {
        let listener = block_on(TcpListener::bind("127.0.0.1:0")).expect("a free port");
        let front = Self {
            origin: format!("http://{}", listener.local_addr().expect("a bound port")),
            moto: moto.url.clone(),
            client: moto.client.clone(),
            requests: Arc::default(),
            hooks: Arc::default(),
            aliases: Arc::default(),
        };
        let served = front.clone();
        runtime().spawn(async move {
            while let Ok((client, _)) = listener.accept().await {
                let front = served.clone();
                let service = service_fn(move |request| front.clone().relay(request));
                tokio::spawn(http1::Builder::new().serve_connection(TokioIo::new(client), service));
            }
        });
        front
    }

    /// Points a Sexton that [`Moto::serve`] has set up here instead.
    pub fn serve(&self, sexton: Invocation) -> Invocation {
        sexton.env("AWS_ENDPOINT_URL", &self.origin)
    }

    /// The parameters of each request for this action so far.
    pub fn requests(&self, action: &str) -> Vec<Parameters> {
        self.requests.lock().iter().filter(|it| it["Action"] == action).cloned().collect()
    }

    /// Answers with this error code. moto never sees the request.
    pub fn refuse(&self, action: &'static str, code: &'static str) -> Hook {
        self.add(action, Effect::Refuse(code))
    }

    /// Edits the XML of the reply.
    pub fn rewrite(
        &self,
        action: &'static str,
        edit: impl Fn(&Parameters, String) -> String + Send + Sync + 'static,
    ) -> Hook {
        self.add(action, Effect::Rewrite(Box::new(edit)))
    }

    /// Lets the request take effect, and never answers.
    pub fn hold_reply(&self, action: &'static str) -> Hook {
        self.add(action, Effect::HoldReply)
    }

    /// Has the resource `id` go by `alias` in requests and replies. moto lets nobody choose an ID.
    pub fn alias(&self, id: &str, alias: &str) {
        self.aliases.lock().push((id.to_owned(), alias.to_owned()));
    }

    /// `xml` with nothing in the element `list`.
    pub fn emptied(xml: &str, list: &str) -> String {
        around(xml, list).map_or_else(
            || xml.to_owned(),
            |(before, _, after)| format!("{before}<{list}/>{after}"),
        )
    }

    fn add(&self, action: &'static str, effect: Effect) -> Hook {
        let hook = Hook(Arc::new((action, effect, AtomicBool::new(false))));
        self.hooks.lock().push(hook.clone());
        hook
    }

    async fn relay(self, request: Request<Incoming>) -> Result<Response<Full<Bytes>>, Infallible> {
        let (mut head, body) = request.into_parts();
        let body = body.collect().await.unwrap_or_default().to_bytes();
        let parameters: Parameters = form_urlencoded::parse(&body).into_owned().collect();
        let applies =
            |Hook(it): &&Hook| it.0 == parameters["Action"] && !it.2.load(Ordering::SeqCst);
        let hooks = Vec::from_iter(self.hooks.lock().iter().filter(applies).cloned());
        let answer = |status, text: String| {
            Ok(Response::builder().status(status).body(text.into()).expect("a reply"))
        };

        let refusal = hooks
            .iter()
            .find_map(|Hook(it)| if let Effect::Refuse(code) = it.1 { Some(code) } else { None });
        if let Some(code) = refusal {
            self.requests.lock().push(parameters);
            let error =
                format!("<Error><Code>{code}</Code><Message>AWS's own words</Message></Error>");
            return answer(400, format!("<Response><Errors>{error}</Errors></Response>"));
        }
        let aliases = self.aliases.lock().clone();
        let form = String::from_utf8_lossy(&body).into_owned();
        let form = aliases.iter().fold(form, |form, (id, alias)| form.replace(alias, id));
        head.headers.remove(http::header::CONTENT_LENGTH);
        let reply = Reply::to(self.client.post(&self.moto).headers(head.headers).body(form)).await;
        let Ok(Reply { status, text }) = reply else { return answer(502, String::new()) };
        let mut text = aliases.iter().fold(text, |text, (id, alias)| text.replace(id, alias));
        self.requests.lock().push(parameters.clone());
        if parameters["Action"] == "DescribeVolumes" && parameters.contains_key("MaxResults") {
            text = page(&text, parameters.get("NextToken")).unwrap_or(text);
        }
        for Hook(hook) in hooks {
            match &hook.1 {
                Effect::Rewrite(edit) => text = edit(&parameters, text),
                Effect::HoldReply => std::future::pending().await,
                Effect::Refuse(_) => {}
            }
        }
        answer(status, text)
    }
}

/// What stands before, in and after the one element of this name.
fn around<'a>(xml: &'a str, name: &str) -> Option<(&'a str, &'a str, &'a str)> {
    let (before, rest) = xml.split_once(&format!("<{name}>"))?;
    let (inside, after) = rest.rsplit_once(&format!("</{name}>"))?;
    Some((before, inside, after))
}

/// A token is the ID of the last volume of the page before.
fn page(xml: &str, token: Option<&String>) -> Option<String> {
    let (before, inside, after) = around(xml, "volumeSet")?;
    let (mut volumes, mut volume) = (BTreeMap::new(), String::new());
    for part in inside.split_inclusive("</item>") {
        volume += part;
        if volume.matches("<item>").count() == volume.matches("</item>").count()
            && volume.contains("<volumeId>")
        {
            volumes.insert(
                super::element(&volume, "volumeId").to_owned(),
                std::mem::take(&mut volume),
            );
        }
    }
    let rest = Vec::from_iter(volumes.iter().filter(|(id, _)| Some(*id) > token));
    let next = (rest.len() > PAGE_SIZE)
        .then(|| format!("<nextToken>{}</nextToken>", rest[PAGE_SIZE - 1].0));
    let items: String = rest.iter().take(PAGE_SIZE).map(|(_, xml)| xml.as_str()).collect();
    Some(format!("{before}<volumeSet>{items}</volumeSet>{}{after}", next.unwrap_or_default()))
}
