"""Ship designer and fleet builder for Full Thrust and Federation Commander."""
