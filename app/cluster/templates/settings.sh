# What differs between clusters. Write each value between the quotes.

# The program, which must be Weft {{.Version}}.
weft={{quote .Program}}

# The folder that holds the data on the cluster, if they have moved since this folder was written.
data=''

# Options that your cluster needs for each job, such as --partition=short --account=mylab
options=''

# The ids of the panels to compute, with commas between them. Leave it empty for all.
panels={{quote .Panels}}
