"""The table of powers that the games with ranks share, and what a sheet's power works as."""
