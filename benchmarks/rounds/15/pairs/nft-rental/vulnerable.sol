// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC721 {
    function transferFrom(address from, address to, uint256 tokenId) external;
    function safeTransferFrom(address from, address to, uint256 tokenId) external;
}

abstract contract ReentrancyGuard {
    uint256 private _status = 1;

    modifier nonReentrant() {
        require(_status == 1, "reentrant call");
        _status = 2;
        _;
        _status = 1;
    }
}

/// @notice Collateralised NFT rentals. Renters take custody against an ETH bond.
contract RentalHub is ReentrancyGuard {
    struct Listing {
        address lender;
        uint256 tokenId;
        uint256 bond;
        uint256 dailyRent;
        uint256 maxDays;
        address renter;
        uint256 dueAt;
    }

    uint256 public constant GRACE = 12 hours;

    IERC721 public immutable collection;
    uint256 public nextId = 1;
    mapping(uint256 => Listing) public listings;
    mapping(address => uint256) public credit;

    event Listed(uint256 indexed id, address indexed lender, uint256 tokenId);
    event Delisted(uint256 indexed id);
    event Rented(uint256 indexed id, address indexed renter, uint256 dueAt);
    event Returned(uint256 indexed id);
    event Defaulted(uint256 indexed id);

    constructor(IERC721 collection_) {
        collection = collection_;
    }

    function list(uint256 tokenId, uint256 bond, uint256 dailyRent, uint256 maxDays)
        external
        nonReentrant
        returns (uint256 id)
    {
        require(bond > 0 && maxDays > 0 && maxDays <= 90, "bad terms");
        id = nextId++;
        listings[id] = Listing(msg.sender, tokenId, bond, dailyRent, maxDays, address(0), 0);
        collection.transferFrom(msg.sender, address(this), tokenId);
        emit Listed(id, msg.sender, tokenId);
    }

    function delist(uint256 id) external nonReentrant {
        Listing memory l = listings[id];
        require(l.lender == msg.sender, "not lender");
        require(l.renter == address(0), "rented");
        delete listings[id];
        collection.safeTransferFrom(address(this), msg.sender, l.tokenId);
        emit Delisted(id);
    }

    function rent(uint256 id, uint256 numDays) external payable nonReentrant {
        Listing storage l = listings[id];
        require(l.lender != address(0) && l.renter == address(0), "unavailable");
        require(numDays > 0 && numDays <= l.maxDays, "bad duration");
        uint256 fee = l.dailyRent * numDays;
        require(msg.value == l.bond + fee, "wrong value");
        l.renter = msg.sender;
        l.dueAt = block.timestamp + numDays * 1 days;
        credit[l.lender] += fee;
        collection.safeTransferFrom(address(this), msg.sender, l.tokenId);
        emit Rented(id, msg.sender, l.dueAt);
    }

    /// @notice Hands the token back and refunds the bond to the renter.
    function giveBack(uint256 id) external nonReentrant {
        Listing storage l = listings[id];
        require(l.renter == msg.sender, "not renter");
        require(block.timestamp <= l.dueAt + GRACE, "overdue");
        collection.transferFrom(msg.sender, address(this), l.tokenId);
        _send(msg.sender, l.bond);
        l.renter = address(0);
        l.dueAt = 0;
        emit Returned(id);
    }

    /// @notice Lets a renter keep the token, giving up the bond to the lender.
    function forfeit(uint256 id) external {
        require(listings[id].renter == msg.sender, "not renter");
        _seizeBond(id);
    }

    function claimDefault(uint256 id) external {
        Listing storage l = listings[id];
        require(l.lender == msg.sender, "not lender");
        require(l.renter != address(0) && block.timestamp > l.dueAt + GRACE, "not overdue");
        _seizeBond(id);
    }

    function withdraw(address to) external nonReentrant {
        require(to != address(0), "zero recipient");
        uint256 amount = credit[msg.sender];
        credit[msg.sender] = 0;
        _send(to, amount);
    }

    function _seizeBond(uint256 id) private {
        credit[listings[id].lender] += listings[id].bond;
        delete listings[id];
        emit Defaulted(id);
    }

    function _send(address to, uint256 amount) private {
        (bool ok,) = to.call{value: amount}("");
        require(ok, "send failed");
    }
}
