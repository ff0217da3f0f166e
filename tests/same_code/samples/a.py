"""@S"""
A = """
# @S
"""  # @S


def f(x="# @S"):
    """@S

    >>> print("@S")
    @S
    """
    print(  # @S
        """@S"""
    )
    return {
        x:
        """@S"""
    }
