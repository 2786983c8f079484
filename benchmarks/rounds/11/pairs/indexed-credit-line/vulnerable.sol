// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

library SafeTransfer {
    function safeTransfer(IERC20 token, address to, uint256 amount) internal {
        _call(token, abi.encodeCall(IERC20.transfer, (to, amount)));
    }

    function safeTransferFrom(IERC20 token, address from, address to, uint256 amount) internal {
        _call(token, abi.encodeCall(IERC20.transferFrom, (from, to, amount)));
    }

    function _call(IERC20 token, bytes memory data) private {
        (bool ok, bytes memory ret) = address(token).call(data);
        require(
            ok && (ret.length == 0 ? address(token).code.length > 0 : abi.decode(ret, (bool))),
            "token call failed"
        );
    }
}

/// Lenders fund revolving credit lines for borrowers vetted by the pool delegate.
contract IndexedCreditLine {
    using SafeTransfer for IERC20;

    IERC20 public immutable asset;
    uint256 private constant RAY = 1e27;
    uint256 private constant OFFSET = 1e6;
    uint256 public constant RATE = RAY / 10;
    uint256 public index = RAY;
    uint256 public accruedAt = block.timestamp;
    uint256 public cash;
    uint256 public totalScaled;
    uint256 public totalShares;
    mapping(address => uint256) public shares;
    mapping(address => uint256) public scaledDebt;
    mapping(address => uint256) public limit;
    address public owner = msg.sender;

    modifier onlyOwner() {
        require(msg.sender == owner, "not owner");
        _;
    }

    constructor(IERC20 a) {
        asset = a;
    }

    function setLimit(address borrower, uint256 amount) external onlyOwner {
        limit[borrower] = amount;
    }

    function accrue() public {
        index += (((index * RATE) / RAY) * (block.timestamp - accruedAt)) / 365 days;
        accruedAt = block.timestamp;
    }

    function supply(uint256 amount) external returns (uint256 minted) {
        minted = (amount * (totalShares + OFFSET)) / (_assets() + 1);
        require(minted > 0, "zero shares");
        asset.safeTransferFrom(msg.sender, address(this), amount);
        cash += amount;
        totalShares += minted;
        shares[msg.sender] += minted;
    }

    function redeem(uint256 burned) external returns (uint256 amount) {
        accrue();
        amount = (burned * (_assets() + 1)) / (totalShares + OFFSET);
        shares[msg.sender] -= burned;
        totalShares -= burned;
        cash -= amount;
        asset.safeTransfer(msg.sender, amount);
    }

    function draw(uint256 amount) external {
        accrue();
        uint256 scaled = (amount * RAY + index - 1) / index;
        scaledDebt[msg.sender] += scaled;
        totalScaled += scaled;
        require((scaledDebt[msg.sender] * index) / RAY <= limit[msg.sender], "over limit");
        cash -= amount;
        asset.safeTransfer(msg.sender, amount);
    }

    function repay(address borrower, uint256 scaled) external {
        accrue();
        uint256 amount = (scaled * index + RAY - 1) / RAY;
        asset.safeTransferFrom(msg.sender, address(this), amount);
        scaledDebt[borrower] -= scaled;
        totalScaled -= scaled;
        cash += amount;
    }

    function _assets() internal view returns (uint256) {
        return cash + (totalScaled * index) / RAY;
    }
}
