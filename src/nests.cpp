// The errors of loop nests.
