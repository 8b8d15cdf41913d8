<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="salt-assay" tests="5" failures="0" errors="0">
    <testsuite name="Salt 3008.6" tests="5" skipped="3" errors="0" failures="0" time="11.800">
        <properties>
            <property name="salt" value="3008.6"/>
            <property name="python" value="3.14"/>
            <property name="relaxed_pins" value="certifi==2026.10.23 -&gt; 2026.10.19.post1"/>
            <property name="base" value="salt-assay/node:23c69ad4669711c5"/>
            <property name="seed" value="0"/>
        </properties>
        <testcase name="expectations on 3008.6" classname="files" time="4.000"/>
        <testcase name="later on 3008.6" classname="files" time="0.000">
            <skipped message="skip: the feature came with 9000.0" type="skip">later
the feature came with 9000.0
logs:  3008.6/later
again: salt-assay run checks/later.yaml --salt 3008.6</skipped>
        </testcase>
        <testcase name="listed on 3008.6" classname="files" time="3.000">
            <skipped message="known bug: Not so: Each kind of signature matches what it matched" type="known">Each kind of signature matches what it matched
checks/listed.yaml:4: step 1, on box
    run: printf &apos;local:\n    False\n&apos;; echo refused &gt;&amp;2; exit 1
expected:
    exit 0
came:
    stdout:
        local:
            False
    stderr:
        refused
    exit 1
logs:  3008.6/listed
again: salt-assay run checks/listed.yaml --salt 3008.6</skipped>
            <system-out>known bug: Not so: Each kind of signature matches what it matched
Each kind of signature matches what it matched
checks/listed.yaml:4: step 1, on box
    run: printf &apos;local:\n    False\n&apos;; echo refused &gt;&amp;2; exit 1
expected:
    exit 0
came:
    stdout:
        local:
            False
    stderr:
        refused
    exit 1
logs:  3008.6/listed
again: salt-assay run checks/listed.yaml --salt 3008.6</system-out>
        </testcase>
        <testcase name="silent on 3008.6" classname="files" time="1.800">
            <skipped message="known bug: Not so: silent" type="known">silent
checks/silent.yaml:2: step 1, on box
    run: exit 1
expected:
    exit 0
came:
    exit 1
logs:  3008.6/silent
again: salt-assay run checks/silent.yaml --salt 3008.6</skipped>
            <system-out>known bug: Not so: silent
silent
checks/silent.yaml:2: step 1, on box
    run: exit 1
expected:
    exit 0
came:
    exit 1
logs:  3008.6/silent
again: salt-assay run checks/silent.yaml --salt 3008.6</system-out>
        </testcase>
        <testcase name="text on 3008.6" classname="files" time="3.000"/>
    </testsuite>
</testsuites>
