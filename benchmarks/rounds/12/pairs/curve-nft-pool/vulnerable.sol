// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC721 {
    function ownerOf(uint256 id) external view returns (address);
    function transferFrom(address from, address to, uint256 id) external;
}

contract CurvePool {
    IERC721 public immutable nft;
    address public immutable owner;
    uint256 public immutable step;
    uint256 public constant FEE_BPS = 100;
    uint256 public spot;
    mapping(uint256 => bool) public stocked;

    event Bought(address indexed buyer, uint256 count, uint256 cost);
    event Sold(address indexed seller, uint256 count, uint256 proceeds);

    bool private entered;

    modifier nonReentrant() {
        require(!entered, "reentrant");
        entered = true;
        _;
        entered = false;
    }

    modifier onlyOwner() {
        require(msg.sender == owner, "not owner");
        _;
    }

    constructor(IERC721 nft_, uint256 spot_, uint256 step_) payable {
        nft = nft_;
        spot = spot_;
        step = step_;
        owner = msg.sender;
    }

    function fund(uint256[] calldata ids) external payable onlyOwner nonReentrant {
        _take(ids);
    }

    function defund(uint256[] calldata ids, uint256 amount) external onlyOwner nonReentrant {
        _give(ids);
        _send(owner, amount);
    }

    function buy(uint256[] calldata ids) external payable nonReentrant {
        uint256 n = ids.length;
        require(n > 0, "empty");
        uint256 cost = n * spot + step * n * (n + 1) / 2;
        cost += cost * FEE_BPS / 10_000;
        require(msg.value >= cost, "underpaid");
        spot += n * step;
        _give(ids);
        if (msg.value > cost) _send(msg.sender, msg.value - cost);
        emit Bought(msg.sender, n, cost);
    }

    function sell(uint256[] calldata ids, uint256 minProceeds) external nonReentrant {
        uint256 n = ids.length;
        require(n > 0 && spot >= n * step, "range");
        uint256 proceeds = n * spot;
        proceeds -= proceeds * FEE_BPS / 10_000;
        require(proceeds >= minProceeds, "slippage");
        spot -= n * step;
        _take(ids);
        _send(msg.sender, proceeds);
        emit Sold(msg.sender, n, proceeds);
    }

    function _take(uint256[] calldata ids) private {
        for (uint256 i; i < ids.length; ++i) {
            stocked[ids[i]] = true;
            nft.transferFrom(msg.sender, address(this), ids[i]);
        }
    }

    function _give(uint256[] calldata ids) private {
        for (uint256 i; i < ids.length; ++i) {
            require(stocked[ids[i]], "not stocked");
            stocked[ids[i]] = false;
            nft.transferFrom(address(this), msg.sender, ids[i]);
        }
    }

    function _send(address to, uint256 amount) private {
        (bool ok,) = to.call{value: amount}("");
        require(ok, "send failed");
    }
}
