FROM python:3.11-slim
COPY . /src
RUN pip install --no-cache-dir "/src[postgres]" \
    && useradd --create-home chaplain \
    && install -d -o chaplain /home/chaplain/data
USER chaplain
WORKDIR /home/chaplain
VOLUME /home/chaplain/data
CMD ["chaplain", "run"]
