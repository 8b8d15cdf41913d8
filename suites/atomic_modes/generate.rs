//! The proptest strategies that generate cases.
//!
//! Each shrinks towards root writing nothing to a file named `a`, so that a reported case has only
//! what it takes to show the violation.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::{option, sample};

use super::case::{Attributes, Case, Ending, SET_ID, Write, Writer};

const UIDS: &[u32] = &[0, 1000, 1001];
const GIDS: &[u32] = &[0, 1000, 1001, 2000];

/// Who owns the file that is already there, as seen by the writer.
#[derive(Clone, Copy)]
pub enum Target {
    New,
    /// The writer may give a file this owner and group, and its mode has these set-id bits or none.
    Replaceable {
        set_id: bool,
    },
    NewOrReplaceable,
    /// The writer is not root, and could not make a file with this owner or this group.
    Foreign,
}

pub fn cases(
    target: Target,
    endings: &'static [Ending],
    reader: bool,
) -> impl Strategy<Value = Case> {
    let name = prop_oneof!["[a-z]{1,8}", "[a-z][a-z .'\"$*éßΩ日本🧂-]{0,20}"];
    let writers = writers(if matches!(target, Target::Foreign) {
        &UIDS[1..]
    } else {
        UIDS
    });
    let ownership = (
        0..0o2000u32,
        sample::select(&[0o4000, 0o2000, SET_ID][..]),
        sample::select(UIDS),
        sample::select(GIDS),
    );
    let folder = option::of(sample::select(&GIDS[1..]));
    (
        writers,
        folder,
        name,
        ownership,
        any::<bool>(),
        vec(writes(endings, reader), 1..5),
    )
        .prop_map(
            move |(writer, setgid_folder, name, (mode, set_id_bits, uid, gid), exists, writes)| {
                let drawn = Attributes { mode, uid, gid };
                let existing = match target {
                    Target::New => None,
                    Target::NewOrReplaceable => exists.then(|| ownable_by(&writer, drawn)),
                    Target::Replaceable { set_id: false } => Some(ownable_by(&writer, drawn)),
                    Target::Replaceable { set_id: true } => Some(ownable_by(
                        &writer,
                        Attributes {
                            mode: mode | set_id_bits,
                            ..drawn
                        },
                    )),
                    Target::Foreign => Some(not_ownable_by(&writer, drawn)),
                };
                Case {
                    writer,
                    setgid_folder,
                    name,
                    existing,
                    writes,
                    reader,
                }
            },
        )
}

fn writers(uids: &'static [u32]) -> impl Strategy<Value = Writer> {
    let umask = prop_oneof![
        sample::select(&[0o022, 0o002, 0o027, 0o077][..]),
        0..0o1000u32
    ];
    (
        umask,
        sample::select(uids),
        sample::select(GIDS),
        sample::subsequence(GIDS, 0..=3),
    )
        .prop_map(|(umask, uid, gid, groups)| Writer {
            umask,
            uid,
            gid,
            groups,
        })
}

/// With a reader the content is long, so that writing it takes a while.
fn writes(endings: &'static [Ending], long: bool) -> impl Strategy<Value = Write> {
    let text = "[a-z \n\r\té日🧂]{0,16}".prop_map(|text| (false, text.into_bytes()));
    let content = prop_oneof![
        text,
        vec(any::<u8>(), 0..32).prop_map(|bytes| (true, bytes))
    ];
    (
        content,
        if long { 1000..20_000usize } else { 1..1000 },
        sample::select(endings),
    )
        .prop_map(|((binary, bytes), times, ending)| Write {
            binary,
            bytes,
            times,
            ending,
        })
}

/// Changes the drawn owner and group, if need be, to ones that the writer may give a file.
fn ownable_by(writer: &Writer, drawn: Attributes) -> Attributes {
    if writer.uid == 0 {
        return drawn;
    }
    Attributes {
        uid: writer.uid,
        gid: if writer.groups.contains(&drawn.gid) {
            drawn.gid
        } else {
            writer.gid
        },
        ..drawn
    }
}

/// Changes the drawn attributes to those of a file that the writer may write to but could not make.
fn not_ownable_by(writer: &Writer, drawn: Attributes) -> Attributes {
    const NOBODYS_GROUP: u32 = 3000;
    Attributes {
        gid: if drawn.uid == writer.uid {
            NOBODYS_GROUP
        } else {
            drawn.gid
        },
        mode: drawn.mode | 0o666,
        ..drawn
    }
}
