//! Notices that the engine has stopped answering.
//!
//! Some calls, such as building an image, may rightly take half an hour, so their deadlines cannot
//! tell a slow engine from a dead one. A task in the background therefore pings the engine, and
//! every wait ends early once several pings in a row have gone unanswered.

use std::time::Duration;

use testcontainers::bollard::Docker;
use tokio::runtime::Runtime;
use tokio::sync::watch;

const PING_INTERVAL: Duration = Duration::from_secs(5);
/// A single miss proves nothing, since this process may itself have been paused, as by Ctrl-Z.
const MISSES_UNTIL_STOPPED: u32 = 4;

pub const ENGINE_STOPPED: &str =
    "the Docker engine has stopped answering; check it with `docker info`, and run again";

pub struct Liveness {
    /// How many pings in a row have gone unanswered.
    misses: watch::Receiver<u32>,
}

impl Liveness {
    /// Pings the engine for as long as the runtime lives.
    pub fn watch(docker: Docker, runtime: &Runtime) -> Self {
        let (counter, misses) = watch::channel(0);
        runtime.spawn(async move {
            loop {
                let next_ping = tokio::time::Instant::now() + PING_INTERVAL;
                // A refused connection counts as an answer, since calls then fail by themselves.
                let answer = tokio::time::timeout(PING_INTERVAL, docker.ping()).await;
                if answer.is_ok() {
                    counter.send_replace(0);
                } else {
                    tracing::info!("waiting for the engine, which did not answer a ping");
                    counter.send_modify(|count| *count += 1);
                }
                tokio::time::sleep_until(next_ping).await;
            }
        });
        Self { misses }
    }

    /// The result of `work`, or `None` if the engine has stopped answering or does so meanwhile.
    pub async fn unless_stopped<T>(&self, work: impl Future<Output = T>) -> Option<T> {
        let mut misses = self.misses.clone();
        tokio::select! {
            biased;
            _ = misses.wait_for(|&count| count >= MISSES_UNTIL_STOPPED) => None,
            result = work => Some(result),
        }
    }
}
