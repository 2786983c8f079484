// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC721 {
    function ownerOf(uint256 id) external view returns (address);
    function transferFrom(address from, address to, uint256 id) external;
}

interface IRandomness {
    function request() external returns (uint256 requestId);
}

contract RaffleHouse {
    enum Status { None, Open, Drawing, Drawn, Cancelled }
    struct Raffle { address host; IERC721 nft; uint256 tokenId; uint256 price; uint256 minTickets; uint256 end; Status status; address recipient; }

    IRandomness public immutable randomness;
    uint256 public count;
    mapping(uint256 => Raffle) public raffles;
    mapping(uint256 => address[]) public tickets;
    mapping(uint256 => mapping(address => uint256)) public paid;
    mapping(uint256 => uint256) public raffleOf;
    mapping(address => uint256) public proceeds;
    bool private entered;

    modifier nonReentrant() {
        require(!entered, "reentrant");
        entered = true;
        _;
        entered = false;
    }

    constructor(IRandomness randomness_) {
        randomness = randomness_;
    }

    function open(IERC721 nft, uint256 tokenId, uint256 price, uint256 minTickets, uint256 length) external nonReentrant {
        require(price > 0 && minTickets > 0 && length <= 30 days, "terms");
        raffles[++count] = Raffle(msg.sender, nft, tokenId, price, minTickets, block.timestamp + length, Status.Open, address(0));
        nft.transferFrom(msg.sender, address(this), tokenId);
    }

    function enter(uint256 id, uint256 n) external payable nonReentrant {
        Raffle storage r = raffles[id];
        require(r.status == Status.Open && block.timestamp < r.end, "closed");
        require(n > 0 && n <= 100 && msg.value == n * r.price, "payment");
        for (uint256 i; i < n; ++i) tickets[id].push(msg.sender);
        paid[id][msg.sender] += msg.value;
    }

    function draw(uint256 id) external nonReentrant {
        Raffle storage r = raffles[id];
        require(r.status == Status.Open && block.timestamp >= r.end, "state");
        require(tickets[id].length >= r.minTickets, "undersold");
        r.status = Status.Drawing;
        raffleOf[randomness.request()] = id;
    }

    function fulfill(uint256 requestId, uint256 word) external {
        require(msg.sender == address(randomness), "not provider");
        uint256 id = raffleOf[requestId];
        Raffle storage r = raffles[id];
        require(r.status == Status.Drawing, "state");
        r.status = Status.Drawn;
        r.recipient = tickets[id][word % tickets[id].length];
        proceeds[r.host] += tickets[id].length * r.price;
    }

    function cancel(uint256 id) external nonReentrant {
        Raffle storage r = raffles[id];
        require(r.status != Status.None && r.status != Status.Drawing && r.status != Status.Cancelled, "state");
        bool undersold = block.timestamp >= r.end && tickets[id].length < r.minTickets;
        require(undersold || block.timestamp > r.end + 7 days, "too early");
        r.status = Status.Cancelled;
        r.recipient = r.host;
    }

    function collect(uint256 id, address to) external nonReentrant {
        Raffle storage r = raffles[id];
        require(msg.sender == r.recipient, "not recipient");
        r.recipient = address(0);
        r.nft.transferFrom(address(this), to, r.tokenId);
    }

    function refund(uint256 id) external nonReentrant {
        require(raffles[id].status == Status.Cancelled, "state");
        uint256 amount = paid[id][msg.sender];
        paid[id][msg.sender] = 0;
        _send(msg.sender, amount);
    }

    function withdrawProceeds() external nonReentrant {
        uint256 amount = proceeds[msg.sender];
        proceeds[msg.sender] = 0;
        _send(msg.sender, amount);
    }

    function _send(address to, uint256 amount) private {
        (bool ok,) = to.call{value: amount}("");
        require(ok, "send failed");
    }
}
