FROM python:3.11-slim AS build
RUN pip install --no-cache-dir uv
ENV UV_PROJECT_ENVIRONMENT=/app/venv UV_COMPILE_BYTECODE=1 UV_NO_CACHE=1
WORKDIR /source
# The dependencies first, so that a change to the code reuses their layer.
COPY pyproject.toml uv.lock ./
RUN uv sync --frozen --no-dev --no-install-project
COPY . .
RUN uv sync --frozen --no-dev --no-editable

FROM python:3.11-slim
RUN useradd --uid 10001 pyramid && install -d -o pyramid -g pyramid /app/data
COPY --from=build /app/venv /app/venv
COPY docker/paced_run.py /app/
# Mount a volume at /app/data, as docker-compose.yml does: it holds the database and the compiled solver.
# There is no VOLUME line, because some hosts refuse to build with one.
ENV PATH=/app/venv/bin:$PATH NUMBA_CACHE_DIR=/app/data/numba
WORKDIR /app
USER pyramid
CMD ["python", "paced_run.py"]
