# Prints the lines of Python files that say what each module is called, and which functions it has.
# Each file's lines follow one that has "=== " and its path.
FNR == 1 { print "=== " FILENAME; whole = 0 }
/^[^ #)}]/ { whole = /^(def __virtual__|__func_alias__|__virtual_aliases__|from salt)/ }
whole || /^ *(async )?def |^[A-Za-z_][A-Za-z0-9_]* = |(alias|namespaced)_function/
