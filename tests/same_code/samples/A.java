/** @S */
class A {
    char q = '"'; // @S
    String a = """
        " // @S
        \""" /* @S */
        """;
}
