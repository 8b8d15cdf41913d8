#!/bin/bash
# Usage: versions PACKAGE... Tells what dpkg has of each: "1.0", "1.0 held", "config-files" or "absent".
dpkg-query -W -f '${Package} ${db:Status-Status} ${db:Status-Want} ${Version}\n' | jq -Rn '
  (reduce (inputs / " ") as [$name, $status, $want, $version] ({};
    .[$name] = if $status != "installed" then $status elif $want == "hold" then $version + " held" else $version end)) as $all
  | $ARGS.positional | map({(.): ($all[.] // "absent")}) | add' --args "$@"
