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

contract EpochFundVault {
    using SafeTransfer for IERC20;

    struct Ticket {
        uint256 epoch;
        uint256 assets;
    }
    IERC20 public immutable asset;
    uint256 public epoch = 1;
    uint256 public pendingDeposits;
    uint256 public pendingRedeems;
    mapping(uint256 => uint256) public priceAt;
    mapping(address => Ticket) public deposits;
    mapping(address => uint256) public redeemEpoch;
    mapping(address => uint256) public redeemShares;
    mapping(address => uint256) public shares;
    address public owner = msg.sender;

    modifier onlyOwner() {
        require(msg.sender == owner, "not owner");
        _;
    }

    event EpochClosed(uint256 indexed epoch, uint256 price);

    constructor(IERC20 a) {
        asset = a;
    }

    function requestDeposit(uint256 amount) external {
        asset.safeTransferFrom(msg.sender, address(this), amount);
        Ticket storage t = deposits[msg.sender];
        t.epoch = epoch;
        t.assets += amount;
        pendingDeposits += amount;
    }

    function cancelDeposit() external {
        Ticket memory t = deposits[msg.sender];
        require(t.epoch == epoch, "processed");
        delete deposits[msg.sender];
        pendingDeposits -= t.assets;
        asset.safeTransfer(msg.sender, t.assets);
    }

    function claimShares(address user) public {
        Ticket memory t = deposits[user];
        if (t.assets == 0 || t.epoch == epoch) return;
        delete deposits[user];
        shares[user] += (t.assets * 1e18) / priceAt[t.epoch];
    }

    function requestRedeem(uint256 amount) external {
        require(redeemShares[msg.sender] == 0, "pending");
        shares[msg.sender] -= amount;
        redeemShares[msg.sender] = amount;
        redeemEpoch[msg.sender] = epoch;
        pendingRedeems += amount;
    }

    function claimAssets() external {
        require(redeemEpoch[msg.sender] < epoch, "not processed");
        uint256 amount = (redeemShares[msg.sender] * priceAt[redeemEpoch[msg.sender]]) / 1e18;
        redeemShares[msg.sender] = 0;
        asset.safeTransfer(msg.sender, amount);
    }

    /// The manager reports the share price, funds redemptions and takes in new capital.
    function closeEpoch(uint256 price) external onlyOwner {
        require(price > 0, "bad price");
        uint256 inflow = pendingDeposits;
        uint256 outflow = (pendingRedeems * price + 1e18 - 1) / 1e18;
        priceAt[epoch] = price;
        emit EpochClosed(epoch++, price);
        pendingDeposits = 0;
        pendingRedeems = 0;
        if (inflow > outflow) asset.safeTransfer(msg.sender, inflow - outflow);
        else asset.safeTransferFrom(msg.sender, address(this), outflow - inflow);
    }
}
