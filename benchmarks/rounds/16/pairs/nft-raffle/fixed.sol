// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC721 {
    function transferFrom(address from, address to, uint256 tokenId) external;
    function safeTransferFrom(address from, address to, uint256 tokenId) external;
}

interface IRandomness {
    /// @dev Subscription-funded. The provider later calls fulfill() on the requester.
    function requestRandom() external returns (uint256 requestId);
}

/// @notice ETH raffles for NFT prizes, hosted by a curator.
contract RaffleHouse {
    enum Status { None, Open, Drawing, Drawn, Cancelled }

    struct Raffle {
        Status status;
        bool prizeTaken;
        uint256 tokenId;
        uint256 price;
        uint256 minTickets;
        uint256 end;
        uint256 sold;
        uint256 winningTicket;
    }

    struct Entry {
        address buyer;
        uint256 first;
        uint256 count;
    }

    uint256 public constant TIMEOUT = 30 days;

    IERC721 public immutable collection;
    IRandomness public immutable randomness;
    address public immutable curator;

    uint256 public raffleCount;
    mapping(uint256 => Raffle) public raffles;
    mapping(uint256 => Entry[]) public entries;
    mapping(uint256 => mapping(address => uint256)) public spent;
    mapping(uint256 => uint256) private raffleOfRequest;
    uint256 public revenue;

    event Entered(uint256 indexed id, address indexed buyer, uint256 entryIndex, uint256 count);
    event Drawn(uint256 indexed id, uint256 winningTicket);

    uint256 private _status = 1;

    modifier nonReentrant() {
        require(_status == 1, "reentrant call");
        _status = 2;
        _;
        _status = 1;
    }

    constructor(IERC721 collection_, IRandomness randomness_) {
        collection = collection_;
        randomness = randomness_;
        curator = msg.sender;
    }

    function create(uint256 tokenId, uint256 price, uint256 minTickets, uint256 duration) external nonReentrant {
        require(msg.sender == curator, "not curator");
        require(price > 0 && minTickets > 0 && duration >= 1 hours && duration <= 30 days, "bad terms");
        raffles[++raffleCount] = Raffle(Status.Open, false, tokenId, price, minTickets, block.timestamp + duration, 0, 0);
        collection.transferFrom(msg.sender, address(this), tokenId);
    }

    function enter(uint256[] calldata ids, uint256[] calldata counts) external payable nonReentrant {
        require(ids.length > 0 && ids.length == counts.length, "bad length");
        uint256 total;
        for (uint256 i; i < ids.length; ++i) {
            Raffle storage r = raffles[ids[i]];
            require(r.status == Status.Open && block.timestamp < r.end, "not open");
            require(counts[i] > 0, "no tickets");
            uint256 cost = r.price * counts[i];
            total += cost;
            entries[ids[i]].push(Entry(msg.sender, r.sold, counts[i]));
            r.sold += counts[i];
            spent[ids[i]][msg.sender] += cost;
            emit Entered(ids[i], msg.sender, entries[ids[i]].length - 1, counts[i]);
        }
        require(msg.value == total, "wrong payment");
    }

    function draw(uint256 id) external nonReentrant {
        Raffle storage r = raffles[id];
        require(r.status == Status.Open && block.timestamp >= r.end, "cannot draw");
        if (r.sold < r.minTickets) {
            r.status = Status.Cancelled;
            return;
        }
        r.status = Status.Drawing;
        r.end = block.timestamp;
        raffleOfRequest[randomness.requestRandom()] = id;
    }

    function fulfill(uint256 requestId, uint256 word) external {
        require(msg.sender == address(randomness), "not provider");
        uint256 id = raffleOfRequest[requestId];
        Raffle storage r = raffles[id];
        if (r.status != Status.Drawing || block.timestamp > r.end + TIMEOUT) return;
        r.status = Status.Drawn;
        r.winningTicket = word % r.sold;
        revenue += r.sold * r.price;
        emit Drawn(id, r.winningTicket);
    }

    function expire(uint256 id) external {
        Raffle storage r = raffles[id];
        require(r.status == Status.Open || r.status == Status.Drawing, "finished");
        require(block.timestamp > r.end + TIMEOUT, "too early");
        r.status = Status.Cancelled;
    }

    function takePrize(uint256 id, uint256 entryIndex, address to) external nonReentrant {
        Raffle storage r = raffles[id];
        require(!r.prizeTaken, "taken");
        if (r.status == Status.Drawn) {
            Entry storage e = entries[id][entryIndex];
            require(e.buyer == msg.sender, "not buyer");
            require(r.winningTicket >= e.first && r.winningTicket < e.first + e.count, "not winner");
        } else {
            require(r.status == Status.Cancelled && msg.sender == curator, "unavailable");
        }
        r.prizeTaken = true;
        collection.safeTransferFrom(address(this), to, r.tokenId);
    }

    function refund(uint256 id, address to) external nonReentrant {
        require(raffles[id].status == Status.Cancelled, "not cancelled");
        uint256 amount = spent[id][msg.sender];
        spent[id][msg.sender] = 0;
        _send(to, amount);
    }

    function withdrawRevenue(address to) external nonReentrant {
        require(msg.sender == curator, "not curator");
        uint256 amount = revenue;
        revenue = 0;
        _send(to, amount);
    }

    function _send(address to, uint256 amount) private {
        require(to != address(0), "zero address");
        (bool ok,) = to.call{value: amount}("");
        require(ok, "send failed");
    }
}
