// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC721 {
    function ownerOf(uint256 id) external view returns (address);
    function transferFrom(address from, address to, uint256 id) external;
}

abstract contract ReentrancyGuard {
    uint256 private status = 1;

    modifier nonReentrant() {
        require(status == 1, "reentrant");
        status = 2;
        _;
        status = 1;
    }
}

/// Escrowed NFT rentals. Games read userOf to find who may use an item.
contract RentalHub is ReentrancyGuard {
    struct Listing {
        address lender;
        uint256 dailyRate;
        uint256 maxDays;
        address renter;
        uint256 start;
        uint256 end;
        uint256 paid;
    }

    uint256 public constant BOND = 0.01 ether;
    IERC721 public immutable items;
    mapping(uint256 => Listing) public listings;
    mapping(address => uint256) public balances;

    constructor(IERC721 items_) {
        items = items_;
    }

    function userOf(uint256 id) external view returns (address) {
        return block.timestamp < listings[id].end ? listings[id].renter : address(0);
    }

    function list(uint256 id, uint256 dailyRate, uint256 maxDays) external nonReentrant {
        require(maxDays > 0 && maxDays <= 90, "bad term");
        items.transferFrom(msg.sender, address(this), id);
        listings[id] = Listing(msg.sender, dailyRate, maxDays, address(0), 0, 0, 0);
    }

    function rent(uint256 id, uint256 numDays) external payable nonReentrant {
        Listing storage l = listings[id];
        require(l.lender != address(0) && l.renter == address(0), "unavailable");
        require(numDays > 0 && numDays <= l.maxDays, "bad term");
        require(msg.value == numDays * l.dailyRate + BOND, "payment");
        l.renter = msg.sender;
        l.start = block.timestamp;
        l.end = block.timestamp + numDays * 1 days;
        l.paid = msg.value - BOND;
    }

    function finish(uint256 id) external nonReentrant {
        Listing storage l = listings[id];
        address renter = l.renter;
        require(renter != address(0), "not rented");
        require(msg.sender == renter || block.timestamp >= l.end, "running");
        uint256 earned = l.paid;
        if (block.timestamp < l.end) {
            earned = ((block.timestamp - l.start) / 1 days + 1) * l.dailyRate;
        }
        uint256 back = l.paid - earned + BOND;
        l.renter = address(0);
        l.end = 0;
        l.paid = 0;
        balances[l.lender] += earned;
        _send(renter, back);
    }

    function delist(uint256 id) external nonReentrant {
        Listing storage l = listings[id];
        require(l.lender == msg.sender && l.renter == address(0), "denied");
        delete listings[id];
        items.transferFrom(address(this), msg.sender, id);
    }

    function withdraw() external nonReentrant {
        uint256 amount = balances[msg.sender];
        balances[msg.sender] = 0;
        _send(msg.sender, amount);
    }

    function _send(address to, uint256 amount) private {
        (bool ok,) = to.call{value: amount}("");
        require(ok, "send failed");
    }
}
