// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function approve(address spender, uint256 amount) external returns (bool);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

interface IERC721 {
    function transferFrom(address from, address to, uint256 tokenId) external;
}

contract RentalEscrow {
    struct Listing { address lender; uint256 dailyRate; uint256 maxDays; }
    struct Rental {
        uint256 nonce;
        uint256 tokenId;
        address lender;
        address renter;
        uint256 endsAt;
    }

    IERC721 public immutable collection;
    IERC20 public immutable currency;
    uint256 public nextNonce;
    mapping(uint256 => Listing) public listings;
    mapping(bytes32 => bool) public activeRentals;
    mapping(uint256 => address) internal users;
    mapping(uint256 => uint256) public userExpires;
    mapping(address => uint256) public earnings;

    event RentalStarted(bytes32 indexed key, Rental rental);
    event RentalEnded(bytes32 indexed key);

    bool private entered;

    modifier nonReentrant() {
        require(!entered, "reentrant call");
        entered = true;
        _;
        entered = false;
    }

    constructor(IERC721 collection_, IERC20 currency_) {
        collection = collection_;
        currency = currency_;
    }

    function list(uint256 tokenId, uint256 dailyRate, uint256 maxDays) external nonReentrant {
        require(dailyRate > 0 && maxDays > 0 && maxDays <= 90, "bad terms");
        collection.transferFrom(msg.sender, address(this), tokenId);
        listings[tokenId] = Listing(msg.sender, dailyRate, maxDays);
    }

    function delist(uint256 tokenId) external nonReentrant {
        require(listings[tokenId].lender == msg.sender, "not lender");
        delete listings[tokenId];
        collection.transferFrom(address(this), msg.sender, tokenId);
    }

    function rent(uint256 tokenId, uint256 numDays, uint256 maxCost) external nonReentrant {
        Listing memory l = listings[tokenId];
        require(l.lender != address(0), "not listed");
        require(numDays > 0 && numDays <= l.maxDays, "bad duration");
        uint256 cost = l.dailyRate * numDays;
        require(cost <= maxCost, "too expensive");
        delete listings[tokenId];

        Rental memory r = Rental(nextNonce++, tokenId, l.lender, msg.sender, block.timestamp + numDays * 1 days);
        bytes32 key = hashRental(r);
        activeRentals[key] = true;
        users[tokenId] = msg.sender;
        userExpires[tokenId] = r.endsAt;
        earnings[l.lender] += cost;
        require(currency.transferFrom(msg.sender, address(this), cost), "transfer failed");
        emit RentalStarted(key, r);
    }

    function endRental(Rental calldata r) external nonReentrant {
        bytes32 key = hashRental(r);
        require(activeRentals[key], "unknown rental");
        require(block.timestamp >= r.endsAt, "still running");
        delete activeRentals[key];
        delete users[r.tokenId];
        collection.transferFrom(address(this), r.lender, r.tokenId);
        emit RentalEnded(key);
    }

    function collect() external nonReentrant {
        uint256 amount = earnings[msg.sender];
        earnings[msg.sender] = 0;
        require(currency.transfer(msg.sender, amount), "transfer failed");
    }

    function userOf(uint256 tokenId) external view returns (address) {
        return block.timestamp < userExpires[tokenId] ? users[tokenId] : address(0);
    }

    function hashRental(Rental memory r) public pure returns (bytes32) {
        return keccak256(abi.encode(r.nonce, r.tokenId, r.renter, r.endsAt));
    }
}
