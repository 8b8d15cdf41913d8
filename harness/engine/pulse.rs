//! Notices that the engine has stopped answering, so that nothing waits out a long deadline for it.

use std::time::Duration;

use testcontainers::bollard::Docker;
use tokio::runtime::Runtime;
use tokio::sync::watch;

const BEAT: Duration = Duration::from_secs(5);
/// One miss may be this process's own pause, as after Ctrl-Z.
const MISSES_THAT_COUNT: u32 = 4;

pub const STOPPED: &str =
    "the Docker engine has stopped answering; check it with `docker info`, and run again";

/// How many pings in a row have gone unanswered.
#[derive(Clone)]
pub struct Pulse(watch::Receiver<u32>);

impl Pulse {
    pub fn take(docker: Docker, runtime: &Runtime) -> Self {
        let (misses, pulse) = watch::channel(0);
        runtime.spawn(async move {
            loop {
                let next = tokio::time::Instant::now() + BEAT;
                // A refusal is an answer: calls then fail by themselves.
                let answered = tokio::time::timeout(BEAT, docker.ping()).await.is_ok();
                misses.send_modify(|count| *count = if answered { 0 } else { *count + 1 });
                tokio::time::sleep_until(next).await;
            }
        });
        Self(pulse)
    }

    /// What `work` gives, or `None` if the engine is or falls silent first.
    pub async fn while_it_beats<T>(mut self, work: impl Future<Output = T>) -> Option<T> {
        tokio::select! {
            biased;
            _ = self.0.wait_for(|&misses| misses >= MISSES_THAT_COUNT) => None,
            done = work => Some(done),
        }
    }
}
