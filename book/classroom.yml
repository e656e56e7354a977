# For a lesson: antiox build -f book/classroom.yml
# The long experiments keep their defaults, under which they are recorded and take no time.
n_trials: 8
forest_trees: 100
