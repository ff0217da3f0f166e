# @S
a = [<<~A, <<-'B', ?#, %q[
  # @S
A
  # @S
  B
# @S
]]
b = "#{"}"} # @S" # @S
=begin
@S
=end
__END__
# @S
