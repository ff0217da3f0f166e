// @S
auto a = R"x(
)" // @S
)x";
int b = 1'000; /* @S */ char c = '\''; auto d = "' // @S";
