# @S
a: &x |
  # @S
b: !!str "x # @S" # @S
c: @S
d: >-
  x

  # @S
e: 'it''s
  # @S'
