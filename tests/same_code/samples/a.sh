# @S
cat << end <<-'A'
# @S
end
	# @S
	A
echo $# $'it\'s # @S' "$(echo '"') # @S" # @S
