// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

interface IERC721 {
    function ownerOf(uint256 tokenId) external view returns (address);
    function transferFrom(address from, address to, uint256 tokenId) external;
}

/// @notice Collateralised NFT rentals from offers signed by lenders.
contract RentalDesk {
    struct Offer {
        address lender;
        address collection;
        uint256 tokenId;
        uint256 dailyRate;
        uint256 collateral;
        uint256 maxDays;
        uint256 nonce;
        uint256 deadline;
    }

    struct Rental {
        address lender;
        address renter;
        address collection;
        uint256 tokenId;
        uint256 collateral;
        uint256 dueAt;
    }

    uint256 public rentalCount;
    mapping(uint256 => Rental) public rentals;
    mapping(address => mapping(uint256 => bool)) public nonceUsed;
    mapping(address => uint256) public credit;
    bool private entered;

    modifier nonReentrant() {
        require(!entered, "reentrant call");
        entered = true;
        _;
        entered = false;
    }

    function hashOffer(Offer calldata o) public view returns (bytes32) {
        bytes32 item = keccak256(abi.encode(o.lender, o.collection, o.tokenId));
        bytes32 terms = keccak256(abi.encode(o.dailyRate, o.maxDays, o.nonce, o.deadline));
        bytes32 body = keccak256(abi.encode(block.chainid, address(this), item, terms));
        return keccak256(abi.encodePacked("\x19Ethereum Signed Message:\n32", body));
    }

    function rent(Offer calldata o, uint256 numDays, uint8 v, bytes32 r, bytes32 s) external payable nonReentrant {
        require(block.timestamp <= o.deadline, "offer expired");
        require(numDays > 0 && numDays <= o.maxDays, "bad duration");
        require(o.collateral > 0, "no collateral");
        require(!nonceUsed[o.lender][o.nonce], "offer used");
        require(o.lender != address(0) && ecrecover(hashOffer(o), v, r, s) == o.lender, "bad signature");
        require(msg.value == o.collateral + o.dailyRate * numDays, "wrong payment");
        nonceUsed[o.lender][o.nonce] = true;
        credit[o.lender] += msg.value - o.collateral;
        _open(o, block.timestamp + numDays * 1 days);
    }

    function cancelOffer(uint256 nonce) external {
        nonceUsed[msg.sender][nonce] = true;
    }

    function giveBack(uint256 id) external nonReentrant {
        Rental memory r = rentals[id];
        require(msg.sender == r.renter, "not renter");
        require(block.timestamp <= r.dueAt, "overdue");
        delete rentals[id];
        credit[r.renter] += r.collateral;
        IERC721(r.collection).transferFrom(msg.sender, r.lender, r.tokenId);
    }

    function claimCollateral(uint256 id) external nonReentrant {
        Rental memory r = rentals[id];
        require(msg.sender == r.lender, "not lender");
        require(block.timestamp > r.dueAt, "still running");
        delete rentals[id];
        credit[r.lender] += r.collateral;
    }

    function withdraw() external nonReentrant {
        uint256 amount = credit[msg.sender];
        credit[msg.sender] = 0;
        (bool ok,) = msg.sender.call{value: amount}("");
        require(ok, "send failed");
    }

    function _open(Offer calldata o, uint256 dueAt) private {
        rentals[++rentalCount] = Rental(o.lender, msg.sender, o.collection, o.tokenId, o.collateral, dueAt);
        IERC721(o.collection).transferFrom(o.lender, msg.sender, o.tokenId);
    }
}
