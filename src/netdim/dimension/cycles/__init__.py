"""The chordless-cycle estimator of Almagro, Boguñá and Serrano."""
