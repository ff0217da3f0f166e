# @S
my @a = (q!
# @S
!, "$#ARGV # @S");
s{a}{
# @S
}; # @S
print <<"A-B", <DATA>;
# @S
A-B
__END__
# @S
