// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

/// @dev For plain ERC-20 tokens: no transfer fees, rebasing or hooks.
library SafeTransfer {
    function push(IERC20 token, address to, uint256 amount) internal {
        _call(token, abi.encodeCall(IERC20.transfer, (to, amount)));
    }

    function pull(IERC20 token, address from, uint256 amount) internal {
        _call(token, abi.encodeCall(IERC20.transferFrom, (from, address(this), amount)));
    }

    function _call(IERC20 token, bytes memory data) private {
        (bool ok, bytes memory ret) = address(token).call(data);
        require(ok && (ret.length == 0 ? address(token).code.length > 0 : abi.decode(ret, (bool))), "transfer failed");
    }
}

/// @notice Member treasury run by a governor, with a right to leave with a pro-rata share.
contract InvestmentClub {
    using SafeTransfer for IERC20;

    struct Offer { address asset; uint256 tribute; uint256 shares; uint256 deadline; }

    address public immutable governor;
    uint256 public totalShares;
    mapping(address => uint256) public sharesOf;
    mapping(address => bool) public isAsset;
    mapping(address => Offer) public offers;
    bool private busy;

    event Joined(address indexed member, uint256 shares);
    event Left(address indexed member, uint256 shares);

    modifier onlyGovernor() {
        require(msg.sender == governor, "not governor");
        _;
    }

    modifier nonReentrant() {
        require(!busy, "reentrant");
        busy = true;
        _;
        busy = false;
    }

    constructor(address governor_) {
        governor = governor_;
    }

    function listAsset(address asset) external onlyGovernor {
        require(asset.code.length > 0, "not a token");
        isAsset[asset] = true;
    }

    function invite(address applicant, Offer calldata offer) external onlyGovernor {
        require(isAsset[offer.asset] && offer.shares > 0, "bad offer");
        offers[applicant] = offer;
    }

    function spend(address asset, address to, uint256 amount) external onlyGovernor nonReentrant {
        IERC20(asset).push(to, amount);
    }

    function join(address asset, uint256 tribute, uint256 shares) external nonReentrant {
        Offer memory o = offers[msg.sender];
        require(block.timestamp <= o.deadline, "no offer");
        require(o.asset == asset && o.tribute == tribute && o.shares == shares, "terms changed");
        delete offers[msg.sender];
        IERC20(asset).pull(msg.sender, tribute);
        sharesOf[msg.sender] += shares;
        totalShares += shares;
        emit Joined(msg.sender, shares);
    }

    /// @param assets The assets to take a share of, in ascending order. Any left out are forfeited.
    function ragequit(uint256 shares, address[] calldata assets) external nonReentrant {
        require(shares > 0 && assets.length > 0, "empty");
        uint256 supply = totalShares;
        sharesOf[msg.sender] -= shares;
        totalShares = supply - shares;

        address previous;
        for (uint256 i; i < assets.length; ++i) {
            address asset = assets[i];
            require(isAsset[asset], "unlisted");
            if (asset <= previous) revert("order");
            previous = asset;
            uint256 amount = IERC20(asset).balanceOf(address(this)) * shares / supply;
            if (amount > 0) IERC20(asset).push(msg.sender, amount);
        }
        emit Left(msg.sender, shares);
    }
}
