"""What every picture is made with: the canvas, colours, letters, scenery and the PNG."""
