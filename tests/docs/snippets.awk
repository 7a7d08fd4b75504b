# Turns the C and C++ blocks of some pages into one file. Including it with
# SNIPPET set to a block's name, such as CPP_2, gives that block. With
# SNIPPET set to HEADERS it gives their #include lines, and with it set to
# UNUSED, an error for each block that was not asked for.
FNR == 1 {
  page = FILENAME
  gsub(/.*\/|\.md$/, "", page)
  count = 0
}
/^```$/ && inside {
  inside = 0
  print "#elif SNIPPET == UNUSED && !defined(USED_" name ")"
  print "#error No test runs " name
  print "#endif"
}
inside && /^#include/ { headers = headers $0 "\n"; next }
inside { print }
/^```(c|cpp)$/ {
  inside = 1
  name = toupper(page) "_" ++count
  print "#define " name " " (++total + 2)
  print "#if SNIPPET == " name
  print "#define USED_" name
  print "#line " (FNR + 1) " \"" FILENAME "\""
}
BEGIN { print "#define HEADERS 1\n#define UNUSED 2" }
END { print "#if SNIPPET == HEADERS\n" headers "#endif\n#undef SNIPPET" }
